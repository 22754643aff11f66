package dev.rollscope.plugins.lab.netcode.peer;

import dev.rollscope.plugins.lab.netcode.config.AgreedMatchParameters;
import dev.rollscope.plugins.lab.netcode.game.NetcodeCounters;
import dev.rollscope.plugins.lab.netcode.game.NetcodeCounters.Count;
import dev.rollscope.plugins.lab.netcode.game.NetcodePeerDependencies;
import dev.rollscope.plugins.lab.netcode.wire.MalformedPacketException;
import dev.rollscope.plugins.lab.netcode.wire.NetcodePacket;
import dev.rollscope.plugins.lab.netcode.wire.PacketType;
import dev.rollscope.recorder.Line;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * A client or the server. It has no thread, socket or clock of its own: call {@link #receive} with each datagram and
 * {@link #update} when it asks. Times are microseconds on any steady clock.
 */
public abstract class NetcodePeer {
    public static final int NOBODY = -2;
    /** The match time before the server has set a start, or before a client has heard of it. */
    public static final long NOT_STARTED = Long.MIN_VALUE;

    private static final long METRIC_MICROS = 250_000;

    protected final NetcodePeerContext context;
    protected final GameStepRunner simulation;
    private final ReplicatedAttributeStore attributes;
    private final NetcodePacket packet = new NetcodePacket();
    private long nextUpdate = Long.MIN_VALUE;
    private long nextMetric = Long.MIN_VALUE;

    protected NetcodePeer(AgreedMatchParameters lobby, int self, NetcodePeerDependencies host) {
        context =
                new NetcodePeerContext(lobby, self, host, new PeerLogWriter(lobby, self, host), new NetcodeCounters());
        simulation = new GameStepRunner(context);
        attributes = new ReplicatedAttributeStore(context);
    }

    /** Does what is due, and returns when to call again. */
    public final long update(long now) {
        if (now >= nextUpdate) {
            context.log().advanceTo(now);
            nextUpdate = tick(now);
            if (now >= nextMetric && frame() >= 0) {
                nextMetric = now + METRIC_MICROS;
                writeMetrics(now);
            }
        }
        return nextUpdate;
    }

    private void writeMetrics(long now) {
        Line values = context.log().beginMetric(frame());
        if (values != null) {
            writeMetricValues(values, now);
            simulation.profiler().writeMetricValues(values);
            values.write();
        }
    }

    /** Returns the player whose link the datagram came on, or {@link #NOBODY} if it was dropped. */
    public final int receive(long now, byte[] data, int length) {
        context.log().advanceTo(now);
        try {
            packet.open(data, length);
            boolean ours = packet.session() == context.lobby().session()
                    && packet.kind().goesTo(context.self());
            ClientServerPacketEndpoint link = ours ? linkOf(packet.player()) : null;
            if (link == null) {
                context.count(Count.STRAY);
                return NOBODY;
            }
            return accept(link, now) ? packet.player() : NOBODY;
        } catch (MalformedPacketException _) {
            context.count(Count.MALFORMED);
            return NOBODY;
        }
    }

    private boolean accept(ClientServerPacketEndpoint link, long now) {
        context.count(Count.BYTES_RECEIVED, packet.bytes().length());
        if (link.hasSeen(packet.sequence())) {
            context.count(Count.DUPLICATES);
            context.log().packet(false, link.remote(), packet, "duplicate");
            return false;
        }
        context.log().packet(false, link.remote(), packet, isLate(packet, now) ? "late" : null);
        if (packet.connection() == link.connection() || packet.kind() == PacketType.LOGIN) {
            handle(packet, now);
        }
        // Last, so that a malformed packet cannot use up the number of a valid one.
        link.markSeen(packet.sequence());
        return true;
    }

    public final NetcodeCounters counters() {
        return context.counters();
    }

    public final ReplicatedAttributeStore attributes() {
        return attributes;
    }

    /** The settled snapshots that {@link PeriodicHashesAndSnapshots} kept, by frame. */
    public final SortedMap<Integer, byte[]> keptSnapshots() {
        return simulation.checkpoints().snapshots();
    }

    /** The newest frame that has been simulated, or -1. */
    public abstract int frame();

    /** Microseconds since the deadline of frame 0 on the server's clock, or {@link #NOT_STARTED}. */
    public abstract long matchTime(long now);

    /** Whether the match is over and its last hash has been checked. */
    public abstract boolean finished();

    protected abstract long tick(long now);

    protected abstract @Nullable ClientServerPacketEndpoint linkOf(int player);

    protected abstract boolean isLate(NetcodePacket packet, long now);

    /** Must decode the whole body before it acts on any of it. */
    protected abstract void handle(NetcodePacket packet, long now);

    protected abstract void writeMetricValues(Line metrics, long now);
}
