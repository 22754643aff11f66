package dev.rollscope.plugins.lab.cli;

import dev.rollscope.plugins.lab.match.setup.MatchSettings;
import dev.rollscope.plugins.lab.network.LinkConditions;
import dev.rollscope.plugins.lab.network.NetworkOutage;
import dev.rollscope.plugins.lab.network.NetworkProfile;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A named network, changes to it, and outages. */
final class LabNetworkOptions {
    private static final Pattern OUTAGE = Pattern.compile("([^:]+):(\\d{1,9})(?::(\\d{1,9}))?");

    @Option(
            names = "--network",
            paramLabel = "NAME",
            description = "lan, good, typical (the default: 100 to 200 ms, with loss), bad, flaky or mixed.")
    @Nullable
    String name;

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

    void apply(MatchSettings.Builder match) {
        NetworkProfile named =
                name == null ? match.network : LabOptionParser.value("--network", name, NetworkProfile::named);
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
        return new NetworkOutage(
                LabOptionParser.player("--outage", parts.group(1), players),
                Integer.parseInt(parts.group(2)),
                parts.group(3) == null ? MatchSettings.DROP_MILLIS : Integer.parseInt(parts.group(3)));
    }
}
