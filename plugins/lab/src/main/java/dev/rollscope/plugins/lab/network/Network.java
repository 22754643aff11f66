package dev.rollscope.plugins.lab.network;

import java.io.Serializable;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The conditions of every link.
 *
 * @param links by player; where there are more players than links, they start over
 */
public record Network(String name, String description, List<Access> links) implements Serializable {
    private static final Conditions LAN = new Conditions(1, 0.5, 0, 0, 0, 0);
    private static final Conditions GOOD = new Conditions(20, 5, 0.5, 0, 0, 0);
    private static final Conditions TYPICAL = new Conditions(75, 25, 2, 0.5, 0.5, 0.5);
    private static final Conditions BAD = new Conditions(115, 40, 5, 3, 2, 3);
    private static final Conditions FLAKY = new Conditions(30, 15, 3, 12, 1, 1);
    private static final Conditions STEADY_MOBILE = new Conditions(60, 15, 1, 0.5, 0, 0);

    public static final Network DEFAULT = even("typical", "100 to 200 ms round trip, 2.5% loss", TYPICAL, TYPICAL);

    public static final List<Network> NAMED = List.of(
            even("lan", "2 ms round trip, no loss", LAN, STEADY_MOBILE),
            even("good", "30 to 50 ms round trip, 0.5% loss", GOOD, STEADY_MOBILE),
            DEFAULT,
            even("bad", "150 to 310 ms round trip, 8% loss, duplicates and reordering", BAD, BAD),
            even("flaky", "Quick Wi-Fi that loses 15%, mostly in bursts, beside steady mobile", FLAKY, STEADY_MOBILE),
            new Network(
                    "mixed",
                    "The players take turns at a good, a typical and a bad link",
                    List.of(Access.even(GOOD, STEADY_MOBILE), Access.even(TYPICAL, TYPICAL), Access.even(BAD, BAD))));

    /** One player's two channels, to the server and back. */
    public record Access(Conditions wifiUp, Conditions wifiDown, Conditions mobileUp, Conditions mobileDown)
            implements Serializable {

        public static Access even(Conditions wifi, Conditions mobile) {
            return new Access(wifi, wifi, mobile, mobile);
        }
    }

    public Network {
        if (links.isEmpty()) {
            throw new IllegalArgumentException("A network needs at least one link.");
        }
        links = List.copyOf(links);
    }

    private static Network even(String name, String description, Conditions wifi, Conditions mobile) {
        return new Network(name, description, List.of(Access.even(wifi, mobile)));
    }

    public static List<String> names() {
        return NAMED.stream().map(Network::name).toList();
    }

    /** The exception's message lists the names. */
    public static Network named(String name) {
        return NAMED.stream()
                .filter(network -> network.name.equals(name))
                .findFirst()
                .orElseThrow(() ->
                        new IllegalArgumentException("'" + name + "' is not one of " + String.join(", ", names())));
    }

    /** With the same change to every link, channel and direction. */
    public Network adjusted(UnaryOperator<Conditions> change) {
        List<Access> changed = links.stream()
                .map(link -> new Access(
                        change.apply(link.wifiUp),
                        change.apply(link.wifiDown),
                        change.apply(link.mobileUp),
                        change.apply(link.mobileDown)))
                .toList();
        return changed.equals(links) ? this : new Network("custom", "An adjusted " + name + " network", changed);
    }

    /** Channel 0 is Wi-Fi, and 1 is mobile. */
    Conditions conditions(int player, int channel, boolean up) {
        Access link = links.get(player % links.size());
        if (channel == 0) {
            return up ? link.wifiUp : link.wifiDown;
        }
        return up ? link.mobileUp : link.mobileDown;
    }
}
