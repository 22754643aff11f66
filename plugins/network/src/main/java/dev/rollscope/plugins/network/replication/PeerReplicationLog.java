package dev.rollscope.plugins.network.replication;

import dev.rollscope.model.Event;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Pass;
import dev.rollscope.model.RecordedEvents;
import dev.rollscope.model.Recording;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.network.PacketFrameLocator;
import dev.rollscope.plugins.network.PeerByNameLookup;
import dev.rollscope.plugins.network.PeerLinkEndpoint;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One peer's replication steps, with what tells whether a missing step was really missed: gaps, packets,
 * disconnections.
 */
public final class PeerReplicationLog {
    /** From a {@code disconnect} mark to the next {@code reconnect}. Without a player, it is this peer's own. */
    public record Disconnection(Optional<String> player, FrameRange frames) {}

    public final PacketFrameLocator progress;
    public final Map<String, List<ReplicationStep>> byPath = new LinkedHashMap<>();
    public final List<Disconnection> disconnections = new ArrayList<>();
    public final Set<Event.Sync.Op> ops = EnumSet.noneOf(Event.Sync.Op.class);
    public final Set<PeerLinkEndpoint> receivers = new HashSet<>();
    public final Map<PeerLinkEndpoint, LongArrayList> packetFrames = new HashMap<>();
    public final boolean trusted;
    public long firstFrame;
    public long lastFrame;
    public double lastTime = Double.NaN;

    private final Map<Optional<String>, Long> disconnectedAt = new HashMap<>();

    public PeerReplicationLog(int index, Recording recording, PeerByNameLookup directory) {
        progress = new PacketFrameLocator(recording);
        trusted = recording.origin().trusted();
        firstFrame = progress.ranFrames() ? progress.span().first() : Pass.MAX_FRAME;
        lastFrame = -Pass.MAX_FRAME;
        int ring = recording.header().ringSize().orElse(RecordingHeader.DEFAULT_RING_SIZE);
        RecordedEvents events = recording.events();
        for (int event = 0; event < events.size(); event++) {
            lastFrame = progress.ranFrames() && events.passesBefore(event) > 0
                    ? Math.max(lastFrame, progress.atEvent(event))
                    : lastFrame;
            switch (events.get(event)) {
                case Event.Sync sync ->
                    add(index, sync, sync.frame() < lastFrame - ring ? lastFrame : sync.frame(), directory);
                case Event.Packet packet
                when !packet.outgoing() && packet.fate() != Event.Packet.Fate.LOST && progress.ranFrames() ->
                    packetFrames
                            .computeIfAbsent(directory.named(packet.peer()), _ -> new LongArrayList())
                            .add(progress.atEvent(event));
                case Event.Mark mark -> note(mark);
                case Event.Restore restore when restore.fromServer() -> reconnect(Optional.empty(), restore.frame());
                default -> {}
            }
        }
        disconnectedAt.forEach((player, since) ->
                disconnections.add(new Disconnection(player, new FrameRange(since, Pass.MAX_FRAME))));
        if (progress.ranFrames()) {
            lastFrame = Math.max(lastFrame, progress.span().last());
            double end = recording.passes().timeMs(recording.passes().size() - 1);
            lastTime = lastTime > end ? lastTime : end;
        }
    }

    private void add(int index, Event.Sync sync, long frame, PeerByNameLookup directory) {
        String named = sync.peer();
        // A client that names no peer is talking to the server.
        boolean withServer = directory.isClient(index) && sync.op() != Event.Sync.Op.SET;
        PeerLinkEndpoint other = named != null
                ? directory.named(named)
                : withServer ? directory.server().orElse(null) : null;
        byPath.computeIfAbsent(sync.path(), _ -> new ArrayList<>()).add(new ReplicationStep(index, sync, frame, other));
        ops.add(sync.op());
        if (sync.op() == Event.Sync.Op.SEND && other != null) {
            receivers.add(other);
        }
        firstFrame = Math.min(firstFrame, frame);
        lastFrame = Math.max(lastFrame, frame);
        lastTime = sync.timeMs();
    }

    private void note(Event.Mark mark) {
        Value named = mark.data() instanceof StructValue data ? data.get("player") : null;
        Optional<String> player = Optional.ofNullable(named)
                .map(id -> id instanceof Value.Text(String text) ? text : JsonPrinter.text(id));
        if (mark.name().equals("disconnect")) {
            disconnectedAt.putIfAbsent(player, mark.frame().orElse(lastFrame));
        } else if (mark.name().equals("reconnect")) {
            reconnect(player, mark.frame().orElse(lastFrame));
        }
    }

    private void reconnect(Optional<String> player, long frame) {
        lastFrame = Math.max(lastFrame, frame);
        Long since = disconnectedAt.remove(player);
        if (since != null) {
            disconnections.add(new Disconnection(player, new FrameRange(Math.min(since, lastFrame), lastFrame)));
        }
    }

    public Stream<ReplicationStep> steps() {
        return byPath.values().stream().flatMap(List::stream);
    }

    /** The step with which a value takes effect at this peer. */
    public Event.Sync.Op takesEffect() {
        return ops.contains(Event.Sync.Op.APPLY) ? Event.Sync.Op.APPLY : Event.Sync.Op.RECEIVE;
    }

    public boolean logsArrivals() {
        return ops.contains(Event.Sync.Op.RECEIVE) || ops.contains(Event.Sync.Op.APPLY);
    }
}
