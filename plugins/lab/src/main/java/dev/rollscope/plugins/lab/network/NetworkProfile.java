package dev.rollscope.plugins.lab.network;

import java.io.Serializable;
import java.util.List;
import java.util.function.UnaryOperator;

/** A named network: the conditions of every player's link. Its description is part of a match's id.
 *
 * @param links by player; where there are more players than links, they start over
 */
public record NetworkProfile(String name, String description, List<Channels> links) implements Serializable {
    private static final LinkConditions LAN = new LinkConditions(1, 0.5, 0, 0, 0, 0);
    private static final LinkConditions GOOD = new LinkConditions(20, 5, 0.5, 0, 0, 0);
    private static final LinkConditions TYPICAL = new LinkConditions(75, 25, 2, 0.5, 0.5, 0.5);
    private static final LinkConditions BAD = new LinkConditions(115, 40, 5, 3, 2, 3);
    private static final LinkConditions FLAKY = new LinkConditions(30, 15, 3, 12, 1, 1);
    private static final LinkConditions STEADY_MOBILE = new LinkConditions(60, 15, 1, 0.5, 0, 0);

    public static final NetworkProfile DEFAULT =
            even("typical", "100 to 200 ms round trip, 2.5% loss", TYPICAL, TYPICAL);

    public static final List<NetworkProfile> NAMED = List.of(
            even("lan", "2 ms round trip, no loss", LAN, STEADY_MOBILE),
            even("good", "30 to 50 ms round trip, 0.5% loss", GOOD, STEADY_MOBILE),
            DEFAULT,
            even("bad", "150 to 310 ms round trip, 8% loss, duplicates and reordering", BAD, BAD),
            even("flaky", "Quick Wi-Fi that loses 15%, mostly in bursts, beside steady mobile", FLAKY, STEADY_MOBILE),
            new NetworkProfile(
                    "mixed",
                    "The players take turns at a good, a typical and a bad link",
                    List.of(
                            Channels.even(GOOD, STEADY_MOBILE),
                            Channels.even(TYPICAL, TYPICAL),
                            Channels.even(BAD, BAD))));

    /** One player's two channels, to the server and back. */
    public record Channels(
            LinkConditions wifiUp, LinkConditions wifiDown, LinkConditions mobileUp, LinkConditions mobileDown)
            implements Serializable {

        public static Channels even(LinkConditions wifi, LinkConditions mobile) {
            return new Channels(wifi, wifi, mobile, mobile);
        }
    }

    public NetworkProfile {
        if (links.isEmpty()) {
            throw new IllegalArgumentException("A network needs at least one link.");
        }
        links = List.copyOf(links);
    }

    private static NetworkProfile even(String name, String description, LinkConditions wifi, LinkConditions mobile) {
        return new NetworkProfile(name, description, List.of(Channels.even(wifi, mobile)));
    }

    /** The exception's message lists the names. */
    public static NetworkProfile named(String name) {
        List<String> names = NAMED.stream().map(NetworkProfile::name).toList();
        if (!names.contains(name)) {
            throw new IllegalArgumentException("'" + name + "' is not one of " + String.join(", ", names));
        }
        return NAMED.get(names.indexOf(name));
    }

    /** With the same change to every link, channel and direction. */
    public NetworkProfile adjusted(UnaryOperator<LinkConditions> change) {
        List<Channels> changed = links.stream()
                .map(link -> new Channels(
                        change.apply(link.wifiUp),
                        change.apply(link.wifiDown),
                        change.apply(link.mobileUp),
                        change.apply(link.mobileDown)))
                .toList();
        return changed.equals(links) ? this : new NetworkProfile("custom", "An adjusted " + name + " network", changed);
    }

    /** Channel 0 is Wi-Fi, and 1 is mobile. */
    LinkConditions conditions(int player, int channel, boolean up) {
        Channels link = links.get(player % links.size());
        if (channel == 0) {
            return up ? link.wifiUp : link.wifiDown;
        }
        return up ? link.mobileUp : link.mobileDown;
    }
}
