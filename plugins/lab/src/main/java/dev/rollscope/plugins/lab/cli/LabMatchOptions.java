package dev.rollscope.plugins.lab.cli;

import dev.rollscope.plugins.lab.match.setup.MatchSettings;
import dev.rollscope.plugins.lab.netcode.config.Tuning.BotHost;
import dev.rollscope.plugins.lab.netcode.config.Tuning.ChannelPolicy;
import dev.rollscope.plugins.lab.netcode.config.Tuning.Rejoin;
import dev.rollscope.plugins.lab.netcode.config.Tuning.Saving;
import dev.rollscope.session.io.UserException;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that decide a match. One that is not given leaves the setting as it was. */
final class LabMatchOptions {
    @Option(names = "--seed", paramLabel = "N", description = "The same seed gives the same match. Default: 1.")
    @Nullable
    Long seed;

    @Option(names = "--players", paramLabel = "N", description = "From 2 to 10. Default: 3.")
    @Nullable
    Integer players;

    @Option(names = "--frames", paramLabel = "N", description = "Default: 1200, or 3600 for soak and compare.")
    @Nullable
    Integer frames;

    @Mixin
    LabNetworkOptions network = new LabNetworkOptions();

    @Option(names = "--tick-rate", paramLabel = "HZ", description = "Default: 20.")
    @Nullable
    Integer tickRate;

    @Option(names = "--ring", paramLabel = "N", description = "Frames that a client keeps. Default: 20.")
    @Nullable
    Integer ring;

    @Option(names = "--input-delay", paramLabel = "N", description = "In frames. Default: 0.")
    @Nullable
    Integer inputDelay;

    @Option(
            names = "--fixed-prediction",
            paramLabel = "N",
            description = "Run N frames ahead of the server's clock. Default: 0, which adapts to the link.")
    @Nullable
    Integer fixedPrediction;

    @Option(names = "--catch-up-cap", paramLabel = "N", description = "The most frames in one update. Default: 50.")
    @Nullable
    Integer catchUpCap;

    @Option(
            names = "--frame-window",
            paramLabel = "N",
            description = "Frames that each server packet repeats. Default: 4.")
    @Nullable
    Integer frameWindow;

    @Option(names = "--saving", paramLabel = "WAY", description = "serialise, flat-copy or undo-log (the default).")
    @Nullable
    String saving;

    @Option(
            names = "--channels",
            paramLabel = "POLICY",
            description = "wifi-only (the default), all-on-both, frames-on-both, alternate-frames or better-channel.")
    @Nullable
    String channels;

    @Option(names = "--rejoin", paramLabel = "WAY", description = "snapshot (the default) or replay.")
    @Nullable
    String rejoin;

    @Option(
            names = "--bots",
            paramLabel = "HOST",
            description = "Who drives a player who dropped: server (the default) or client.")
    @Nullable
    String bots;

    @Option(names = "--minions", paramLabel = "N", description = "The most that a team has. Default: 6.")
    @Nullable
    Integer minions;

    @Option(names = "--unstaggered", description = "Far-off minions all think on the same frame.")
    boolean unstaggered;

    /** The settings with these options and then any others applied. */
    MatchSettings applyTo(MatchSettings base, Consumer<MatchSettings.Builder> others) throws UserException {
        return LabOptionParser.checked(() -> base.with(match -> {
            apply(match);
            others.accept(match);
        }));
    }

    private void apply(MatchSettings.Builder match) {
        match.seed = Objects.requireNonNullElse(seed, match.seed);
        match.players = Objects.requireNonNullElse(players, match.players);
        match.frames = Objects.requireNonNullElse(frames, match.frames);
        match.tickRate = Objects.requireNonNullElse(tickRate, match.tickRate);
        match.ringSize = Objects.requireNonNullElse(ring, match.ringSize);
        match.inputDelay = Objects.requireNonNullElse(inputDelay, match.inputDelay);
        match.fixedPrediction = Objects.requireNonNullElse(fixedPrediction, match.fixedPrediction);
        match.catchUpCap = Objects.requireNonNullElse(catchUpCap, match.catchUpCap);
        match.frameWindow = Objects.requireNonNullElse(frameWindow, match.frameWindow);
        match.minions = Objects.requireNonNullElse(minions, match.minions);
        match.staggered &= !unstaggered;
        match.saving = saving == null ? match.saving : LabOptionParser.choice("--saving", Saving.class, saving);
        match.channels =
                channels == null ? match.channels : LabOptionParser.choice("--channels", ChannelPolicy.class, channels);
        match.rejoin = rejoin == null ? match.rejoin : LabOptionParser.choice("--rejoin", Rejoin.class, rejoin);
        match.bots = bots == null ? match.bots : LabOptionParser.choice("--bots", BotHost.class, bots);
        network.apply(match);
    }
}
