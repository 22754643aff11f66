package dev.rollscope.plugins.lab.cli;

import dev.rollscope.plugins.lab.match.setup.MatchSettings;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings.BotHost;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings.ChannelPolicy;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings.Rejoin;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings.Saving;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that decide a match. The nullable ones have a different default in each command. */
final class LabMatchOptions {
    @Option(names = "--seed", paramLabel = "N", description = "The same seed gives the same match. Default: 1.")
    long seed = MatchSettings.DEFAULT.seed();

    @Option(names = "--players", paramLabel = "N", description = "From 2 to 10. Default: 3.")
    int players = MatchSettings.DEFAULT.players();

    @Option(names = "--frames", paramLabel = "N", description = "Default: 1200, or 3600 for soak and compare.")
    @Nullable
    Integer frames;

    @Mixin
    LabNetworkOptions network = new LabNetworkOptions();

    @Option(names = "--tick-rate", paramLabel = "HZ", description = "Default: 20.")
    int tickRate = NetcodeSettings.DEFAULT.tickRate();

    @Option(names = "--ring", paramLabel = "N", description = "Frames in a client's snapshot ring. Default: 20.")
    int ring = NetcodeSettings.DEFAULT.ringSize();

    @Option(names = "--input-delay", paramLabel = "N", description = "In frames. Default: 0.")
    int inputDelay = NetcodeSettings.DEFAULT.inputDelay();

    @Option(
            names = "--fixed-prediction",
            paramLabel = "N",
            description = "Run N frames ahead of the server's clock. Default: 0, which adapts to the link.")
    int fixedPrediction = NetcodeSettings.DEFAULT.fixedPrediction();

    @Option(names = "--catch-up-cap", paramLabel = "N", description = "The most frames in one update. Default: 50.")
    int catchUpCap = NetcodeSettings.DEFAULT.catchUpCap();

    @Option(
            names = "--frame-window",
            paramLabel = "N",
            description = "Frames that each server packet repeats. Default: 4.")
    int frameWindow = NetcodeSettings.DEFAULT.frameWindow();

    @Option(names = "--saving", paramLabel = "WAY", description = "serialise, flat-copy or undo-log (the default).")
    String saving = NetcodeSettings.DEFAULT.saving().id();

    @Option(
            names = "--channels",
            paramLabel = "POLICY",
            description = "wifi-only (the default), all-on-both, frames-on-both, alternate-frames or better-channel.")
    String channels = NetcodeSettings.DEFAULT.channels().id();

    @Option(names = "--rejoin", paramLabel = "WAY", description = "snapshot (the default) or replay.")
    String rejoin = NetcodeSettings.DEFAULT.rejoin().id();

    @Option(
            names = "--bots",
            paramLabel = "HOST",
            description = "Who runs the bot for a disconnected player: server (the default) or client.")
    String bots = NetcodeSettings.DEFAULT.bots().id();

    @Option(names = "--minions", paramLabel = "N", description = "The most minions in a team. Default: 6.")
    @Nullable
    Integer minions;

    @Option(names = "--unstaggered", description = "Far-off minions all think on the same frame.")
    boolean unstaggered;

    void apply(MatchSettings.Builder match) {
        match.seed = seed;
        match.players = players;
        match.frames = Objects.requireNonNullElse(frames, match.frames);
        match.tickRate = tickRate;
        match.ringSize = ring;
        match.inputDelay = inputDelay;
        match.fixedPrediction = fixedPrediction;
        match.catchUpCap = catchUpCap;
        match.frameWindow = frameWindow;
        match.minions = Objects.requireNonNullElse(minions, match.minions);
        match.staggered = !unstaggered;
        match.saving = LabOptionParser.choice("--saving", Saving.class, saving);
        match.channels = LabOptionParser.choice("--channels", ChannelPolicy.class, channels);
        match.rejoin = LabOptionParser.choice("--rejoin", Rejoin.class, rejoin);
        match.bots = LabOptionParser.choice("--bots", BotHost.class, bots);
        network.apply(match);
    }
}
