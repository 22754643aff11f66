package dev.rollscope.plugins.network.replication;

import dev.rollscope.model.Event;
import dev.rollscope.model.Events;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Header;
import dev.rollscope.model.Pass;
import dev.rollscope.model.Recording;
import dev.rollscope.model.value.Json;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.network.Address;
import dev.rollscope.plugins.network.Directory;
import dev.rollscope.plugins.network.Progress;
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
import org.jspecify.annotations.Nullable;

/** What one peer's log holds about replication, and about how far its silence can be trusted. */
final class PeerLog {
    /** A {@code disconnect} until the next {@code reconnect}, of one player or else of this peer. */
    record Absence(@Nullable String player, FrameRange frames) {}

    final Progress progress;
    final Map<String, List<Hop>> byPath = new LinkedHashMap<>();
    final List<Absence> absences = new ArrayList<>();
    final Set<Event.Sync.Op> ops = EnumSet.noneOf(Event.Sync.Op.class);
    final Set<Address> receivers = new HashSet<>();
    final Map<Address, LongArrayList> heardAt = new HashMap<>();
    final boolean trusted;
    long firstFrame;
    long lastFrame;
    double lastTime = Double.NaN;

    private final Map<Optional<String>, Long> awaySince = new HashMap<>();

    PeerLog(int index, Recording recording, Directory directory) {
        progress = new Progress(recording);
        trusted = recording.origin().trusted();
        firstFrame = progress.ranFrames() ? progress.span().first() : Pass.MAX_FRAME;
        lastFrame = -Pass.MAX_FRAME;
        int ring = recording.header().ringSize().orElse(Header.DEFAULT_RING_SIZE);
        Events events = recording.events();
        for (int event = 0; event < events.size(); event++) {
            lastFrame = progress.ranFrames() && events.passesBefore(event) > 0
                    ? Math.max(lastFrame, progress.atEvent(event))
                    : lastFrame;
            switch (events.get(event)) {
                case Event.Sync sync ->
                    add(index, sync, sync.frame() < lastFrame - ring ? lastFrame : sync.frame(), directory);
                case Event.Packet packet
                when !packet.outgoing() && packet.fate() != Event.Packet.Fate.LOST && progress.ranFrames() ->
                    heardAt.computeIfAbsent(directory.named(packet.peer()), _ -> new LongArrayList())
                            .add(progress.atEvent(event));
                case Event.Mark mark -> note(mark);
                case Event.Restore restore when restore.fromServer() -> comeBack(Optional.empty(), restore.frame());
                default -> {}
            }
        }
        awaySince.forEach((player, since) ->
                absences.add(new Absence(player.orElse(null), new FrameRange(since, Pass.MAX_FRAME))));
        if (progress.ranFrames()) {
            lastFrame = Math.max(lastFrame, progress.span().last());
            double end = recording.passes().timeMs(recording.passes().size() - 1);
            lastTime = lastTime > end ? lastTime : end;
        }
    }

    private void add(int index, Event.Sync sync, long frame, Directory directory) {
        String named = sync.peer();
        Address other = named != null
                ? directory.named(named)
                : directory.isClient(index) && sync.op() != Event.Sync.Op.SET
                        ? directory.server().orElse(null)
                        : null;
        byPath.computeIfAbsent(sync.path(), _ -> new ArrayList<>()).add(new Hop(index, sync, frame, other));
        ops.add(sync.op());
        if (sync.op() == Event.Sync.Op.SEND && other != null) {
            receivers.add(other);
        }
        firstFrame = Math.min(firstFrame, frame);
        lastFrame = Math.max(lastFrame, frame);
        lastTime = sync.timeMs();
    }

    private void note(Event.Mark mark) {
        Value named = mark.data() instanceof Struct data ? data.get("player") : null;
        Optional<String> player =
                Optional.ofNullable(named).map(id -> id instanceof Value.Text(String text) ? text : Json.text(id));
        if (mark.name().equals("disconnect")) {
            awaySince.putIfAbsent(player, mark.frame().orElse(lastFrame));
        } else if (mark.name().equals("reconnect")) {
            comeBack(player, mark.frame().orElse(lastFrame));
        }
    }

    private void comeBack(Optional<String> player, long frame) {
        lastFrame = Math.max(lastFrame, frame);
        Long since = awaySince.remove(player);
        if (since != null) {
            absences.add(new Absence(player.orElse(null), new FrameRange(Math.min(since, lastFrame), lastFrame)));
        }
    }

    boolean logsArrivals() {
        return ops.contains(Event.Sync.Op.RECEIVE) || ops.contains(Event.Sync.Op.APPLY);
    }
}
