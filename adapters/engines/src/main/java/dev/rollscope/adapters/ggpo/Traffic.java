package dev.rollscope.adapters.ggpo;

import static dev.rollscope.adapters.ggpo.Transcript.number;

import dev.rollscope.model.Event;
import dev.rollscope.model.RecordingWriter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run's packets, and what in them shows which other log is of the same session. */
final class Traffic {
    private static final int FIRST_SPECTATOR = 1_000;
    private static final int REMEMBERED_FRAMES = 2_000;

    private record InputPacket(int firstFrame, int bits) {}

    /** What went one way between this run and one other. */
    private record Words(Set<Integer> nonces, Set<InputPacket> inputs) {
        Words() {
            this(new HashSet<>(), new HashSet<>());
        }
    }

    private final RecordingWriter rows;
    private final Map<String, Integer> endpointAt = new HashMap<>();
    private final Map<String, Words> said = new HashMap<>();
    private final Map<String, Words> heard = new HashMap<>();
    private Event.@Nullable Packet unhandled;
    private int newestSent = -1;

    Traffic(RecordingWriter rows) {
        this.rows = rows;
    }

    static String peerName(String player) {
        return "peer" + player;
    }

    /** One that came in waits for the next message, which says whose it is and whether it was of use. */
    void datagram(boolean outgoing, String address, long bytes, double timeMs) {
        flush();
        unhandled = new Event.Packet(
                timeMs, outgoing, address, bytes, null, OptionalLong.empty(), null, Event.Packet.Fate.OK);
        if (outgoing) {
            flush();
        }
    }

    void handled(int endpoint, Event.Packet.Fate fate) {
        if (unhandled != null) {
            endpointAt.put(unhandled.peer(), endpoint);
            unhandled = with(unhandled, unhandled.peer(), fate);
            flush();
        }
    }

    void flush() {
        if (unhandled != null) {
            rows.add(unhandled);
            unhandled = null;
        }
    }

    void exchanged(Matcher fields) {
        boolean sent = fields.group(2).equals("send");
        if (!sent) {
            handled(number(fields, 1), Event.Packet.Fate.OK);
        }
        Words words = (sent ? said : heard).computeIfAbsent(fields.group(1), _ -> new Words());
        if (fields.group(3) != null) {
            words.nonces.add(number(fields, 3));
        } else if (fields.group(4) != null && number(fields, 4) < REMEMBERED_FRAMES) {
            words.inputs.add(new InputPacket(number(fields, 4), number(fields, 5)));
            newestSent = sent ? Math.max(newestSent, number(fields, 4)) : newestSent;
        }
    }

    /** The packet with its peer's name in place of the address, where the log shows that. */
    Event.Packet named(Event.Packet packet) {
        Integer endpoint = endpointAt.get(packet.peer());
        if (endpoint == null) {
            return packet;
        }
        String name =
                endpoint < FIRST_SPECTATOR ? peerName(endpoint.toString()) : "spectator" + (endpoint - FIRST_SPECTATOR);
        return with(packet, name, packet.fate());
    }

    private static Event.Packet with(Event.Packet packet, String peer, Event.Packet.Fate fate) {
        return new Event.Packet(
                packet.timeMs(), packet.outgoing(), peer, packet.bytes(), null, OptionalLong.empty(), null, fate);
    }

    /**
     * How much of what this run heard from a player the other run did say to {@code own}, from 0 to 1; NaN if the logs do
     * not tell. A game that never seeds {@code rand} sends the same nonces every time, so input packets count as well.
     */
    double echo(String own, String theirs, Traffic other) {
        Words received = heard.get(theirs);
        Words sent = other.said.get(own);
        if (received == null || sent == null) {
            return Double.NaN;
        }
        double nonces = sent.nonces.isEmpty() ? Double.NaN : share(received.nonces.stream(), sent.nonces);
        if (nonces == 0) {
            return 0;
        }
        double inputs =
                share(received.inputs.stream().filter(packet -> packet.firstFrame < other.newestSent), sent.inputs);
        return Double.isNaN(inputs) && nonces > 0 ? 1 : inputs;
    }

    private static <T> double share(Stream<T> heard, Set<T> said) {
        return heard.mapToInt(word -> said.contains(word) ? 1 : 0).average().orElse(Double.NaN);
    }
}
