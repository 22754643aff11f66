package dev.rollscope.adapters.rollscope;

import static java.util.Objects.requireNonNull;

import dev.rollscope.adapters.rollscope.schema.NativeField;
import dev.rollscope.adapters.rollscope.schema.NativeRecordBuilder;
import dev.rollscope.adapters.rollscope.schema.NativeRecordType;
import dev.rollscope.model.Event;
import dev.rollscope.model.Feature;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.InputArrival;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.Pass;
import dev.rollscope.model.PassDetails;
import dev.rollscope.model.Problem;
import dev.rollscope.model.Recording;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.RecordingExporter;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes recordings as the native log. */
public final class NativeLogWriter implements RecordingExporter {
    @Override
    public List<Problem> write(Recording recording, Map<String, String> unread, Writer out) throws IOException {
        new NativeHeaderWriter(recording).write(recording.header(), unread, out);
        Rows rows = new Rows(recording, out, new LinkedHashSet<>());
        try {
            recording.replay(rows);
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
        if (recording.passes().size() + recording.arrivals().size() == 0 && !recording.holds(Feature.STATES)) {
            // In a file of several peers, a header with no records after it would not be read as a peer.
            new NativeRecordBuilder(NativeRecordType.GAP).writeTo(out);
        }
        if (recording.closed()) {
            new NativeRecordBuilder(NativeRecordType.END).writeTo(out);
        }
        return List.copyOf(rows.problems);
    }

    private record Rows(Recording recording, Writer out, Set<Problem> problems) implements Recording.Visitor {

        @Override
        public void pass(int index) {
            Pass pass = recording.passes().get(index);
            StateRef logged = pass.state();
            Value state = decode(logged);
            // If the record's state is damaged, its hash cannot be trusted either.
            boolean damaged = logged != null && state == null && !logged.isLost();
            NativeRecordBuilder record = new NativeRecordBuilder(NativeRecordType.PASS)
                    .integer(NativeField.FRAME, pass.frame())
                    .number(NativeField.T, pass.timeMs())
                    .number(NativeField.US, pass.costMicros())
                    .integer(NativeField.CONFIRMED, pass.confirmed());
            inputs(record, pass.inputs());
            details(record.hash(damaged ? null : pass.hash()), index);
            emit(record.state(state));
        }

        private static void inputs(NativeRecordBuilder record, Inputs inputs) {
            StructValue.Builder values = StructValue.builder();
            List<String> predicted = new ArrayList<>();
            for (Inputs.Used used : inputs.players()) {
                Optional.ofNullable(used.value()).ifPresent(value -> values.put(used.player(), value));
                if (used.guessed()) {
                    predicted.add(used.player());
                }
            }
            record.unlessEmpty(NativeField.INPUTS, values.build());
            if (inputs.tellsGuesses()) {
                record.value(NativeField.PREDICTED, NativeRecordBuilder.list(predicted, Value.Text::new));
            }
        }

        private void details(NativeRecordBuilder record, int pass) {
            try {
                PassDetails details = recording.passes().details(pass);
                record.value(
                                NativeField.PROBES,
                                details.traced() ? NativeRecordBuilder.list(details.probes(), Rows::probe) : null)
                        .unlessEmpty(NativeField.EVENTS, NativeRecordBuilder.list(details.events(), event -> event))
                        .unlessEmpty(NativeField.ZONES, NativeRecordBuilder.object(details.zones(), Value.Real::new))
                        .integer(NativeField.BYTES, details.snapshotBytes());
            } catch (UnreadableException e) {
                problems.add(e.problem());
            }
        }

        private @Nullable Value probes(PassDetails.@Nullable Ref probes) {
            try {
                return probes == null
                        ? null
                        : NativeRecordBuilder.list(probes.readDetails().probes(), Rows::probe);
            } catch (UnreadableException e) {
                problems.add(e.problem());
                return null;
            }
        }

        private static Value probe(PassDetails.Probe probe) {
            return new Value.Seq(
                    List.of(new Value.Text(probe.name()), NativeRecordBuilder.hashValue(probe.hash())),
                    ListAlignment.BY_INDEX);
        }

        @Override
        public void arrival(int index) {
            InputArrival arrival = recording.arrivals().get(index);
            emit(new NativeRecordBuilder(NativeRecordType.INPUT)
                    .integer(NativeField.FRAME, arrival.frame())
                    .number(NativeField.T, arrival.timeMs())
                    .text(NativeField.PLAYER, arrival.player())
                    .value(NativeField.VALUE, arrival.value()));
        }

        @Override
        public void event(int index) {
            switch (recording.events().get(index)) {
                case Event.Restore restore ->
                    emit(new NativeRecordBuilder(NativeRecordType.RESTORE)
                            .integer(NativeField.FRAME, restore.frame())
                            .text(NativeField.SOURCE, restore.fromServer() ? "server" : null)
                            .number(NativeField.T, restore.timeMs())
                            .number(NativeField.US, restore.costMicros())
                            .hash(restore.hash())
                            .state(decode(restore.state())));
                case Event.Snapshot snapshot ->
                    Optional.ofNullable(decode(snapshot.state()))
                            .ifPresent(state -> emit(new NativeRecordBuilder(NativeRecordType.SNAPSHOT)
                                    .integer(NativeField.FRAME, snapshot.frame())
                                    .integer(NativeField.PASS, snapshot.pass())
                                    .value(NativeField.PROBES, probes(snapshot.probes()))
                                    .state(state)));
                case Event.Gap _ -> emit(new NativeRecordBuilder(NativeRecordType.GAP));
                case Event.Mark mark ->
                    emit(new NativeRecordBuilder(NativeRecordType.MARK)
                            .text(NativeField.NAME, mark.name())
                            .integer(NativeField.FRAME, mark.frame())
                            .number(NativeField.T, mark.timeMs())
                            .value(NativeField.DATA, mark.data()));
                case Event.Metric metric ->
                    emit(new NativeRecordBuilder(NativeRecordType.METRIC)
                            .integer(NativeField.FRAME, metric.frame())
                            .number(NativeField.T, metric.timeMs())
                            .value(NativeField.VALUES, NativeRecordBuilder.object(metric.values(), Value.Real::new)));
                case Event.Packet packet -> emit(packet(packet));
                case Event.Sync sync -> emit(sync(sync));
                case Event.Outcome _ -> throw new IllegalArgumentException("the native log has no outcomes");
            }
        }

        private static NativeRecordBuilder packet(Event.Packet packet) {
            FrameRange frames = packet.frames();
            List<Long> ends = frames == null ? List.of() : List.of(frames.first(), frames.last());
            return new NativeRecordBuilder(NativeRecordType.PACKET)
                    .number(NativeField.T, packet.timeMs())
                    .text(NativeField.DIR, packet.outgoing() ? "out" : "in")
                    .text(NativeField.PEER, packet.peer())
                    .integer(NativeField.BYTES, packet.bytes())
                    .text(NativeField.CHANNEL, packet.channel())
                    .integer(NativeField.SEQ, packet.sequence())
                    .unlessEmpty(NativeField.FRAMES, NativeRecordBuilder.list(ends, Value.Int::new))
                    .word(NativeField.FATE, packet.fate());
        }

        private static NativeRecordBuilder sync(Event.Sync sync) {
            return new NativeRecordBuilder(NativeRecordType.SYNC)
                    .integer(NativeField.FRAME, sync.frame())
                    .number(NativeField.T, sync.timeMs())
                    .word(NativeField.OP, sync.op())
                    .text(NativeField.PATH, sync.path())
                    .value(NativeField.VALUE, sync.value())
                    .text(NativeField.PEER, sync.peer())
                    .integer(NativeField.BATCH, sync.batch())
                    .flag(NativeField.FULL, sync.full())
                    .integer(NativeField.BYTES, sync.bytes())
                    .text(NativeField.OWNER, sync.owner());
        }

        private @Nullable Value decode(@Nullable StateRef state) {
            try {
                return state == null ? null : state.read();
            } catch (UnreadableException e) {
                problems.add(e.problem());
                return null;
            }
        }

        private void emit(NativeRecordBuilder record) {
            try {
                record.writeTo(out);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
