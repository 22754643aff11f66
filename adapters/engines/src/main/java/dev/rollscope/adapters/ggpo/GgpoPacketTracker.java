package dev.rollscope.adapters.ggpo;

import static dev.rollscope.adapters.ggpo.GgpoLogParser.number;

import dev.rollscope.model.Event;
import dev.rollscope.model.RecordingWriter;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** One run's packets, and what it said to and heard from each peer. */
final class GgpoPacketTracker {
    private static final int FIRST_SPECTATOR = 1_000;
    private static final int REMEMBERED_FRAMES = 2_000;

    /** What went one way between this run and one other. An input packet is its first frame and its size. */
    private record Words(IntSet nonces, IntSet inputs) {
        Words() {
            this(new IntOpenHashSet(), new IntOpenHashSet());
        }
    }

    private final RecordingWriter writer;
    private final Map<String, Integer> endpointAt = new HashMap<>();
    private final Map<String, Words> sentPackets = new HashMap<>();
    private final Map<String, Words> receivedPackets = new HashMap<>();
    private Event.@Nullable Packet unhandled;
    private int newestSent = -1;

    GgpoPacketTracker(RecordingWriter rows) {
        this.writer = rows;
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
            writer.add(unhandled);
            unhandled = null;
        }
    }

    void exchanged(Matcher fields) {
        boolean sent = fields.group(2).equals("send");
        if (!sent) {
            handled(number(fields, 1), Event.Packet.Fate.OK);
        }
        Words words = (sent ? sentPackets : receivedPackets).computeIfAbsent(fields.group(1), _ -> new Words());
        if (fields.group(3) != null) {
            words.nonces.add(number(fields, 3));
        } else if (fields.group(4) != null && number(fields, 4) < REMEMBERED_FRAMES) {
            words.inputs.add(GgpoMatchEvidence.inputPacket(number(fields, 4), number(fields, 5)));
            newestSent = sent ? Math.max(newestSent, number(fields, 4)) : newestSent;
        }
    }

    /** The packet with its peer's name in place of the address, where the log shows that. */
    Event.Packet withPeerName(Event.Packet packet) {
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

    /** By the other peer's player. */
    Map<String, GgpoMatchEvidence.Packets> packets(boolean sent) {
        Map<String, GgpoMatchEvidence.Packets> packets = new HashMap<>();
        (sent ? sentPackets : receivedPackets)
                .forEach((player, words) ->
                        packets.put(player, new GgpoMatchEvidence.Packets(words.nonces, words.inputs)));
        return packets;
    }

    int newestSent() {
        return newestSent;
    }
}
