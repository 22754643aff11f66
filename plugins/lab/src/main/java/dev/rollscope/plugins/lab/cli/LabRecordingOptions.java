package dev.rollscope.plugins.lab.cli;

import dev.rollscope.cli.ForceOption;
import dev.rollscope.plugins.lab.match.LabLogFolder;
import dev.rollscope.plugins.lab.match.setup.InjectableFault;
import dev.rollscope.plugins.lab.match.setup.LabLoggingSettings;
import dev.rollscope.plugins.lab.match.setup.LabMatchSettings;
import dev.rollscope.plugins.lab.netcode.config.NamedEnumOption;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.OverwritePolicy;
import java.nio.file.Path;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The fault, and what goes into the logs. */
final class LabRecordingOptions {
    static final class FaultIds implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return NamedEnumOption.ids(InjectableFault.class).iterator();
        }
    }

    @Option(
            names = "--fault",
            paramLabel = "CAUSE",
            completionCandidates = FaultIds.class,
            description = "A bug to switch on: ${COMPLETION-CANDIDATES}.")
    @Nullable
    String fault;

    @Option(
            names = "--fault-peer",
            paramLabel = "PEER",
            description = "Who has the bug, by name or number. Default: by the seed.")
    @Nullable
    String faultPeer;

    @Option(names = "--fault-frame", paramLabel = "N", description = "From which frame. Default: by the seed.")
    @Nullable
    Integer faultFrame;

    @Option(
            names = "--camera-shake",
            paramLabel = "PEER",
            description = "Who has camera shake switched on, a setting that desyncs the game.")
    @Nullable
    String cameraShake;

    @Option(names = "--shipped", description = "Log only the inputs and a hash a second, for `rollscope replay`.")
    boolean shipped;

    @Option(
            names = "--state-every",
            paramLabel = "N",
            description = "Log the state on every Nth frame; 0 for every 30 s. Default: 1.")
    int stateEvery = LabLoggingSettings.DEFAULT.stateEvery();

    @Option(names = "--no-probes", description = "Log no hash between systems.")
    boolean noProbes;

    @Option(names = "--no-packets", description = "Log no packets.")
    boolean noPackets;

    @Option(names = "--no-server-log", description = "Log the players only.")
    boolean noServerLog;

    @Option(names = "--gzip", description = "Compress the logs.")
    boolean gzip;

    @Option(
            names = "--measure",
            description = "Log real costs, not modelled ones. The bytes then differ from run to run.")
    boolean measure;

    @Option(names = "--build", paramLabel = "LABEL", description = "The build that the headers name. Default: 1.0.")
    String build = LabLoggingSettings.DEFAULT.build();

    @Option(names = "--overwrite", description = "Replace the logs of an earlier lab match.")
    boolean overwrite;

    @Mixin
    ForceOption force = new ForceOption();

    LabLogFolder claim(Path folder) throws UserException {
        return new LabLogFolder(
                folder,
                overwrite || force.isGiven()
                        ? OverwritePolicy.ownOutput(force.isGiven())
                        : OverwritePolicy.never(
                                "Choose another folder, or replace an earlier lab match with --overwrite."));
    }

    void apply(LabMatchSettings.Builder match) {
        match.fault = fault == null ? null : LabMatchOptions.choice("--fault", InjectableFault.class, fault);
        match.faultPlayer = faultPeer == null ? null : LabMatchOptions.player("--fault-peer", faultPeer, match.players);
        match.faultFrame = faultFrame;
        match.shakingPlayer =
                cameraShake == null ? null : LabMatchOptions.player("--camera-shake", cameraShake, match.players);
        match.shipped = shipped;
        match.stateEvery = stateEvery;
        match.probes = !noProbes;
        match.packets = !noPackets;
        match.serverLog = !noServerLog;
        match.gzip = gzip;
        match.measured = measure;
        match.build = build;
    }
}
