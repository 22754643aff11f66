package dev.rollscope.adapters.ggpo;

import static dev.rollscope.adapters.ggpo.GgpoLogParser.number;

import dev.rollscope.model.Event;
import dev.rollscope.model.Hash;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.Origin;
import dev.rollscope.model.Pass;
import dev.rollscope.model.PassDetails;
import dev.rollscope.model.Recording;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/**
 * One peer-to-peer session or sync test, as one process logged it. Its passes go to a scratch recording first, since
 * only the whole log shows which of the two it is, and whether it has checksums.
 */
final class GgpoLoggedSession {
    private static final long NOTHING_CONFIRMED = -1;

    private final LogFile file;
    private final int ordinal;
    private final RecordingWriter parsed;
    private final Map<Integer, GgpoInputQueue> queues = new TreeMap<>();
    private final GgpoPacketTracker traffic;
    private long frame = -1;
    private long confirmed = NOTHING_CONFIRMED;
    private boolean networked;
    private boolean advanced;
    private boolean checksummed;
    private boolean inGap;
    private int stalls;
    private double stalledAtMs;

    GgpoLoggedSession(LogFile file, int ordinal) {
        this.file = file;
        this.ordinal = ordinal;
        parsed = new RecordingWriter(origin(), GgpoAdapter.SESSION);
        traffic = new GgpoPacketTracker(parsed);
    }

    void accept(GgpoMessage message, Matcher fields, double timeMs) {
        networked |= message != GgpoMessage.SAVED && message != GgpoMessage.LOADED;
        switch (message) {
            case BOUND -> {}
            case SAVED -> saved(number(fields, 1), number(fields, 2), fields.group(3), timeMs);
            case LOADED -> {
                frame = number(fields, 1);
                // The checksum on this line was computed when saving, so it says nothing about the restored state.
                parsed.add(new Event.Restore(frame, false, null, null, timeMs, Double.NaN));
            }
            case CONFIRMED -> confirmed = Math.max(NOTHING_CONFIRMED, Long.parseLong(fields.group(1)) + 1);
            case LOCAL -> queue(fields, 2).markLocal();
            case DECODED -> queue(fields, 2).decoded(number(fields, 1), fields.group(3));
            case OFFERED -> queue(fields, 1).offered(number(fields, 2));
            case PADDING -> queue(fields, 1).pad();
            case STORED -> queue(fields, 1).stored(number(fields, 2), timeMs);
            case PREDICTING -> queue(fields, 1).predict(fields.group(2).equals("nothing"));
            case USED -> queue(fields, 1).use(frame, fields.group(2).equals("prediction"));
            case STALLED -> stalledAtMs = stalls++ == 0 ? timeMs : stalledAtMs;
            case DISCONNECTED -> {
                queue(fields, 1).drop(number(fields, 2), timeMs);
                mark("disconnect", timeMs, "player", new Value.Text(fields.group(1)));
            }
            case DATAGRAM_OUT, DATAGRAM_IN ->
                traffic.datagram(message == GgpoMessage.DATAGRAM_OUT, fields.group(2), number(fields, 1), timeMs);
            case OUT_OF_ORDER -> traffic.handled(number(fields, 1), Event.Packet.Fate.LATE);
            case SENT, RECEIVED -> traffic.exchanged(fields);
        }
    }

    private GgpoInputQueue queue(Matcher fields, int group) {
        return queues.computeIfAbsent(number(fields, group), id -> new GgpoInputQueue(id.toString(), parsed));
    }

    /** Whether this frame may be the next one saved. GGPO saves frame 0 once for each local player. */
    boolean expects(long saved) {
        return inGap || saved == frame + 1 || (saved == 0 && frame == 0);
    }

    private void saved(long saved, int bytes, String checksum, double timeMs) {
        if (saved == 0 && frame == 0) {
            return;
        }
        endStall();
        traffic.flush();
        List<Inputs.Used> used = queues.values().stream()
                .flatMap(queue -> Stream.ofNullable(queue.takeUsed(saved - 1)))
                .toList();
        Inputs inputs = networked ? new Inputs(used, true) : Inputs.NONE;
        PassDetails.Ref size = () -> new PassDetails(List.of(), List.of(), Map.of(), OptionalLong.of(bytes));
        parsed.add(new Pass(
                saved, timeMs, Double.NaN, OptionalLong.of(confirmed), inputs, Hash.ofText(checksum), null, size));
        checksummed |= !checksum.equals("00000000");
        advanced |= saved > 0;
        frame = saved;
        inGap = false;
    }

    private void endStall() {
        if (stalls > 0) {
            mark("stall", stalledAtMs, "frames", new Value.Int(stalls));
            stalls = 0;
        }
    }

    private void mark(String name, double timeMs, String key, Value value) {
        StructValue data = StructValue.builder().put(key, value).build();
        parsed.add(new Event.Mark(name, OptionalLong.of(frame), timeMs, data));
    }

    void markGap() {
        if (!inGap) {
            parsed.add(new Event.Gap());
            queues.values().forEach(GgpoInputQueue::forgetAfterGap);
        }
        inGap = true;
    }

    void finish() {
        endStall();
        traffic.flush();
    }

    Origin origin() {
        return file.origin(ordinal);
    }

    /** Unique among the sessions that are read together. */
    String id() {
        return file.name() + (ordinal == 0 ? "" : " #" + (ordinal + 1));
    }

    Recording parsed() {
        return parsed.snapshot();
    }

    /** Publishes a peer-to-peer session. Sync tests go through {@link GgpoSyncTestRecordingBuilder}. */
    void publish(Reading reading) {
        RecordingWriter writer = reading.begin(origin(), GgpoAdapter.SESSION);
        RecordingHeader header = header();
        writer.describe(header);
        Map<String, Long> droppedAfter = new HashMap<>();
        queues.values()
                .forEach(queue ->
                        droppedAfter.put(queue.player(), queue.droppedAfter().orElse(Pass.MAX_FRAME)));
        writer.identify(traffic.evidence(id(), header.localPlayers(), droppedAfter));
        Recording recorded = parsed();
        recorded.replay(new Recording.Visitor() {
            @Override
            public void pass(int index) {
                Pass pass = recorded.passes().get(index);
                // What was confirmed after the last save counts too, unless a rollback before it may be lost.
                if (index == recorded.passes().size() - 1 && !inGap) {
                    pass = pass.confirmedTo(Math.max(confirmed, pass.confirmed().orElseThrow()));
                }
                writer.add(
                        checksummed ? pass : pass.confirmedTo(NOTHING_CONFIRMED).withResult(null, null));
            }

            @Override
            public void event(int index) {
                Event event = recorded.events().get(index);
                writer.add(event instanceof Event.Packet packet ? traffic.withPeerName(packet) : event);
            }

            @Override
            public void arrival(int index) {
                writer.add(recorded.arrivals().get(index));
            }
        });
        writer.publish();
    }

    private RecordingHeader header() {
        RecordingHeader.Builder header = new RecordingHeader.Builder();
        header.localPlayers = queues.values().stream()
                .filter(GgpoInputQueue::isLocal)
                .map(GgpoInputQueue::player)
                .toList();
        header.peer = header.localPlayers.isEmpty() ? null : GgpoPacketTracker.peerName(header.localPlayers.getFirst());
        header.ringSize = OptionalInt.of(GgpoAdapter.STATE_RING);
        header.inputRingSize = OptionalInt.of(GgpoAdapter.INPUT_RING);
        header.inputDelay = queues.values().stream()
                .flatMapToInt(queue -> queue.delay().stream())
                .findFirst();
        header.partialInputs = true;
        return header.build();
    }

    boolean isSyncTest() {
        return !networked;
    }

    boolean hasAdvanced() {
        return advanced;
    }

    boolean hasChecksums() {
        return checksummed;
    }

    boolean receivedInput() {
        return !queues.isEmpty();
    }
}
