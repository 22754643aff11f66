package dev.rollscope.adapters.ggpo;

import static dev.rollscope.adapters.ggpo.GgpoLogParser.number;

import dev.rollscope.model.Event;
import dev.rollscope.model.RecordingWriter;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** Writes the packets of one session, and remembers which it exchanged with each peer. */
final class GgpoPacketTracker {
    private static final int FIRST_SPECTATOR = 1_000;
    private static final int REMEMBERED_FRAMES = 2_000;

    /** The handshake nonces and input packets that went in one direction between this session and one peer. */
    private record PacketIds(IntSet nonces, IntSet inputs) {
        PacketIds() {
            this(new IntOpenHashSet(), new IntOpenHashSet());
        }
    }

    private final RecordingWriter writer;
    private final Map<String, Integer> endpointAt = new HashMap<>();
    private final Map<String, PacketIds> sentPackets = new HashMap<>();
    private final Map<String, PacketIds> receivedPackets = new HashMap<>();
    private Event.@Nullable Packet unhandled;
    private int newestSent = -1;

    GgpoPacketTracker(RecordingWriter writer) {
        this.writer = writer;
    }

    static String peerName(String player) {
        return "peer" + player;
    }

    /** An incoming datagram is held until the next message, which says who sent it and whether it was late. */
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
        PacketIds ids = (sent ? sentPackets : receivedPackets).computeIfAbsent(fields.group(1), _ -> new PacketIds());
        if (fields.group(3) != null) {
            ids.nonces.add(number(fields, 3));
        } else if (fields.group(4) != null && number(fields, 4) < REMEMBERED_FRAMES) {
            ids.inputs.add(GgpoMatchEvidence.inputPacket(number(fields, 4), number(fields, 5)));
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

    GgpoMatchEvidence evidence(String title, List<String> localPlayers, Map<String, Long> droppedAfter) {
        return new GgpoMatchEvidence(
                title, localPlayers, compact(sentPackets), compact(receivedPackets), newestSent, droppedAfter);
    }

    private static Map<String, GgpoMatchEvidence.Packets> compact(Map<String, PacketIds> byPlayer) {
        Map<String, GgpoMatchEvidence.Packets> packets = new HashMap<>();
        byPlayer.forEach((player, ids) -> packets.put(player, new GgpoMatchEvidence.Packets(ids.nonces, ids.inputs)));
        return packets;
    }
}
