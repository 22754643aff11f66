package dev.rollscope.adapters.rollscope;

import static java.util.Objects.requireNonNull;

import dev.rollscope.model.Arrival;
import dev.rollscope.model.Event;
import dev.rollscope.model.Feature;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.Pass;
import dev.rollscope.model.PassDetails;
import dev.rollscope.model.Problem;
import dev.rollscope.model.Recording;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.LogWriter;
import dev.rollscope.model.value.Alignment;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes recordings as the native log. */
public final class RollscopeWriter implements LogWriter {
    @Override
    public List<Problem> write(Recording recording, Map<String, String> unread, Writer out) throws IOException {
        Survey survey = new Survey(recording);
        Map<String, String> missing = new LinkedHashMap<>(unread);
        survey.unreadable().forEach(problem -> missing.putIfAbsent("A state of " + problem.file(), problem.toString()));
        HeaderText.of(recording.header(), survey, missing).writeTo(out);
        Rows rows = new Rows(recording, out);
        try {
            recording.replay(rows);
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
        if (recording.passes().size() + recording.arrivals().size() == 0 && !recording.holds(Feature.STATES)) {
            // In a file of several peers, a header that nothing follows would be no peer.
            new RecordText(RecordType.GAP).writeTo(out);
        }
        if (recording.closed()) {
            new RecordText(RecordType.END).writeTo(out);
        }
        return List.copyOf(rows.problems);
    }

    private static final class Rows implements Recording.Visitor {
        final Set<Problem> problems = new LinkedHashSet<>();
        private final Recording recording;
        private final Writer out;

        Rows(Recording recording, Writer out) {
            this.recording = recording;
            this.out = out;
        }

        @Override
        public void pass(int index) {
            Pass pass = recording.passes().get(index);
            StateRef logged = pass.state();
            Value state = decode(logged);
            // A hash is only as good as the record that it stands in.
            boolean damaged = logged != null && state == null && !logged.isLost();
            RecordText record = new RecordText(RecordType.PASS)
                    .whole(Field.FRAME, pass.frame())
                    .measure(Field.T, pass.timeMs())
                    .measure(Field.US, pass.costMicros())
                    .whole(Field.CONFIRMED, pass.confirmed());
            inputs(record, pass.inputs());
            details(record.hash(damaged ? null : pass.hash()), index);
            emit(record.state(state));
        }

        private static void inputs(RecordText record, Inputs inputs) {
            Struct.Builder values = Struct.builder();
            List<String> guessed = new ArrayList<>();
            for (Inputs.Used used : inputs.players()) {
                Optional.ofNullable(used.value()).ifPresent(value -> values.put(used.player(), value));
                if (used.guessed()) {
                    guessed.add(used.player());
                }
            }
            record.filled(Field.INPUTS, values.build())
                    .value(Field.PREDICTED, inputs.tellsGuesses() ? RecordText.list(guessed, Value.Text::new) : null);
        }

        private void details(RecordText record, int pass) {
            try {
                PassDetails details = recording.passes().details(pass);
                record.filled(Field.PROBES, RecordText.list(details.probes(), Rows::probe))
                        .filled(Field.EVENTS, RecordText.list(details.events(), event -> event))
                        .filled(Field.ZONES, RecordText.object(details.zones(), Value.Real::new))
                        .whole(Field.BYTES, details.snapshotBytes());
            } catch (UnreadableException e) {
                problems.add(e.problem());
            }
        }

        private static Value probe(PassDetails.Probe probe) {
            return new Value.Seq(
                    List.of(new Value.Text(probe.name()), RecordText.spelling(probe.hash())), Alignment.BY_INDEX);
        }

        @Override
        public void arrival(int index) {
            Arrival arrival = recording.arrivals().get(index);
            emit(new RecordText(RecordType.INPUT)
                    .whole(Field.FRAME, arrival.frame())
                    .measure(Field.T, arrival.timeMs())
                    .text(Field.PLAYER, arrival.player())
                    .value(Field.VALUE, arrival.value()));
        }

        @Override
        public void event(int index) {
            switch (recording.events().get(index)) {
                case Event.Restore restore ->
                    emit(new RecordText(RecordType.RESTORE)
                            .whole(Field.FRAME, restore.frame())
                            .text(Field.SOURCE, restore.fromServer() ? "server" : null)
                            .measure(Field.T, restore.timeMs())
                            .measure(Field.US, restore.costMicros())
                            .hash(restore.hash())
                            .state(decode(restore.state())));
                case Event.Snapshot snapshot ->
                    Optional.ofNullable(decode(snapshot.state()))
                            .ifPresent(state -> emit(new RecordText(RecordType.SNAPSHOT)
                                    .whole(Field.FRAME, snapshot.frame())
                                    .whole(Field.PASS, snapshot.pass())
                                    .state(state)));
                case Event.Gap _ -> emit(new RecordText(RecordType.GAP));
                case Event.Mark mark ->
                    emit(new RecordText(RecordType.MARK)
                            .text(Field.NAME, mark.name())
                            .whole(Field.FRAME, mark.frame())
                            .measure(Field.T, mark.timeMs())
                            .value(Field.DATA, mark.data()));
                case Event.Metric metric ->
                    emit(new RecordText(RecordType.METRIC)
                            .whole(Field.FRAME, metric.frame())
                            .measure(Field.T, metric.timeMs())
                            .value(Field.VALUES, RecordText.object(metric.values(), Value.Real::new)));
                case Event.Packet packet -> emit(packet(packet));
                case Event.Sync sync -> emit(sync(sync));
                case Event.Outcome _ -> throw new IllegalArgumentException("the native log has no outcomes");
            }
        }

        private static RecordText packet(Event.Packet packet) {
            FrameRange frames = packet.frames();
            return new RecordText(RecordType.PACKET)
                    .measure(Field.T, packet.timeMs())
                    .text(Field.DIR, packet.outgoing() ? "out" : "in")
                    .text(Field.PEER, packet.peer())
                    .whole(Field.BYTES, packet.bytes())
                    .text(Field.CHANNEL, packet.channel())
                    .whole(Field.SEQ, packet.sequence())
                    .value(
                            Field.FRAMES,
                            frames == null
                                    ? null
                                    : RecordText.list(List.of(frames.first(), frames.last()), Value.Int::new))
                    .word(Field.FATE, packet.fate());
        }

        private static RecordText sync(Event.Sync sync) {
            return new RecordText(RecordType.SYNC)
                    .whole(Field.FRAME, sync.frame())
                    .measure(Field.T, sync.timeMs())
                    .word(Field.OP, sync.op())
                    .text(Field.PATH, sync.path())
                    .value(Field.VALUE, sync.value())
                    .text(Field.PEER, sync.peer())
                    .whole(Field.BATCH, sync.batch())
                    .flag(Field.FULL, sync.full())
                    .whole(Field.BYTES, sync.bytes())
                    .text(Field.OWNER, sync.owner());
        }

        private @Nullable Value decode(@Nullable StateRef state) {
            try {
                return state == null ? null : state.read();
            } catch (UnreadableException e) {
                problems.add(e.problem());
                return null;
            }
        }

        private void emit(RecordText record) {
            try {
                record.writeTo(out);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
