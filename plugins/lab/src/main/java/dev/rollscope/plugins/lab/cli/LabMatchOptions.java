package dev.rollscope.plugins.lab.cli;

import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.plugins.lab.match.setup.LabMatchSettings;
import dev.rollscope.plugins.lab.netcode.config.NamedEnumOption;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings.BotHost;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings.ChannelPolicy;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings.Rejoin;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings.Saving;
import dev.rollscope.plugins.lab.network.LinkConditions;
import dev.rollscope.plugins.lab.network.NetworkOutage;
import dev.rollscope.plugins.lab.network.NetworkProfile;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that decide a match. A null one keeps the default of the command or the network. */
final class LabMatchOptions {
    private static final Pattern OUTAGE = Pattern.compile("([^:]+):(\\d{1,9})(?::(\\d{1,9}))?");

    @Option(names = "--seed", paramLabel = "N", description = "The same seed gives the same match. Default: 1.")
    long seed = LabMatchSettings.DEFAULT.seed();

    @Option(names = "--players", paramLabel = "N", description = "From 2 to 10. Default: 3.")
    int players = LabMatchSettings.DEFAULT.players();

    @Option(names = "--frames", paramLabel = "N", description = "Default: 1200, or 3600 for soak and compare.")
    @Nullable
    Integer frames;

    @Option(
            names = "--network",
            paramLabel = "NAME",
            description = "lan, good, typical (the default: 100 to 200 ms, with loss), bad, flaky or mixed.")
    @Nullable
    String network;

    @Option(names = "--rtt", paramLabel = "MS", description = "The mean round trip of every link.")
    @Nullable
    Double roundTrip;

    @Option(names = "--jitter", paramLabel = "MS", description = "How far the one-way delay varies from its mean.")
    @Nullable
    Double jitter;

    @Option(names = "--loss", paramLabel = "PERCENT", description = "Packets lost at random.")
    @Nullable
    Double loss;

    @Option(names = "--burst-loss", paramLabel = "PERCENT", description = "Packets lost in bursts of about 200 ms.")
    @Nullable
    Double burstLoss;

    @Option(names = "--duplication", paramLabel = "PERCENT", description = "Packets that arrive twice.")
    @Nullable
    Double duplication;

    @Option(names = "--reordering", paramLabel = "PERCENT", description = "Packets that are overtaken.")
    @Nullable
    Double reordering;

    @Option(
            names = "--outage",
            paramLabel = "PEER:FRAME[:MS]",
            description =
                    "Cut a player off, for 2500 ms unless given. After 2 s they have to reconnect. May be repeated.")
    List<String> outages = new ArrayList<>();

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

    void apply(LabMatchSettings.Builder match) {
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
        match.saving = choice("--saving", Saving.class, saving);
        match.channels = choice("--channels", ChannelPolicy.class, channels);
        match.rejoin = choice("--rejoin", Rejoin.class, rejoin);
        match.bots = choice("--bots", BotHost.class, bots);
        applyNetwork(match);
    }

    private void applyNetwork(LabMatchSettings.Builder match) {
        NetworkProfile named = network == null ? match.network : value("--network", network, NetworkProfile::named);
        match.network = named.adjusted(link -> new LinkConditions(
                roundTrip == null ? link.latencyMs() : roundTrip / 2,
                Objects.requireNonNullElse(jitter, link.jitterMs()),
                Objects.requireNonNullElse(loss, link.loss()),
                Objects.requireNonNullElse(burstLoss, link.burstLoss()),
                Objects.requireNonNullElse(duplication, link.duplication()),
                Objects.requireNonNullElse(reordering, link.reordering())));
        match.outages =
                outages.stream().map(outage -> outage(outage, match.players)).toList();
    }

    private static NetworkOutage outage(String text, int players) {
        Matcher parts = OUTAGE.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException("--outage: '" + text + "' is not like bob:400 or bob:400:1500.");
        }
        int millis = parts.group(3) == null ? LabMatchSettings.DROP_MILLIS : Integer.parseInt(parts.group(3));
        return new NetworkOutage(player("--outage", parts.group(1), players), Integer.parseInt(parts.group(2)), millis);
    }

    /** A bad value throws {@link IllegalArgumentException} with a sentence for the user. */
    private static <T> T value(String option, String text, Function<String, T> parse) {
        try {
            return parse.apply(text);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(option + ": " + e.getMessage() + ".", e);
        }
    }

    static <C extends NamedEnumOption> C choice(String option, Class<C> type, String text) {
        return value(option, text, id -> NamedEnumOption.parse(type, id));
    }

    static int player(String option, String text, int players) {
        List<String> all = LabMatchSettings.PLAYER_NAMES;
        List<String> names = all.subList(0, Math.clamp(players, 2, all.size()));
        int player = text.matches("\\d") ? Integer.parseInt(text) : names.indexOf(text);
        if (player < 0 || player >= names.size()) {
            throw new IllegalArgumentException(option + ": '" + text + "' is not a player. They are "
                    + MessagePhrases.list(names) + ", or their numbers from 0.");
        }
        return player;
    }
}
