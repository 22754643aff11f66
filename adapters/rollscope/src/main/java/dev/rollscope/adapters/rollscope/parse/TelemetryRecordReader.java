package dev.rollscope.adapters.rollscope.parse;

import dev.rollscope.adapters.rollscope.schema.InvalidFieldException;
import dev.rollscope.adapters.rollscope.schema.NativeField;
import dev.rollscope.adapters.rollscope.schema.NativeFieldType;
import dev.rollscope.adapters.rollscope.schema.NativeRecordType;
import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.model.Event;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Problem;
import dev.rollscope.model.value.Value;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads packet, sync, metric and mark records. No comparison uses them, so an invalid one is only noted. */
public final class TelemetryRecordReader {
    private enum Direction {
        IN,
        OUT
    }

    private static final NativeFieldType<Direction> DIRECTION = NativeFieldType.wordOf(Direction.class);
    private static final NativeFieldType<Event.Packet.Fate> FATE = NativeFieldType.wordOf(Event.Packet.Fate.class);
    private static final NativeFieldType<Event.Sync.Op> OP = NativeFieldType.wordOf(Event.Sync.Op.class);
    private static final NativeFieldType<FrameRange> RANGE =
            new NativeFieldType<>("[first, last]", TelemetryRecordReader::range);

    private final NativeRecordFieldLocator scanner;
    private final InputAndNameReader names;
    private final FileProblemReporter problems;
    private final Set<NativeRecordType> noted = EnumSet.noneOf(NativeRecordType.class);

    public TelemetryRecordReader(
            NativeRecordFieldLocator scanner, InputAndNameReader names, FileProblemReporter problems) {
        this.names = names;
        this.scanner = scanner;
        this.problems = problems;
    }

    public Optional<Event> read(NativeRecordType type) throws MalformedTextException {
        double time = problems.finiteOrNaN(NativeField.T);
        try {
            return Optional.of(
                    switch (type) {
                        case PACKET -> packet(time);
                        case SYNC -> sync(time);
                        case METRIC ->
                            new Event.Metric(
                                    number(NativeField.FRAME, NativeFieldType.FRAME),
                                    time,
                                    scanner.required(NativeField.VALUES, NativeFieldType.NUMBERS));
                        case MARK -> mark(time);
                        default -> throw new IllegalArgumentException(type + " takes part in the comparison");
                    });
        } catch (InvalidFieldException e) {
            if (noted.add(type)) {
                String name = type.name().toLowerCase(Locale.ROOT);
                problems.report(Problem.Severity.NOTE, e.reason() + "; such `" + name + "` records are left out");
            }
            // Leave a mark, or the update that this record describes would look lost.
            return type == NativeRecordType.SYNC
                    ? Optional.of(new Event.Mark(Event.Sync.UNREADABLE, OptionalLong.empty(), time, null))
                    : Optional.empty();
        }
    }

    private Event packet(double time) throws MalformedTextException, InvalidFieldException {
        return new Event.Packet(
                time,
                scanner.required(NativeField.DIR, DIRECTION) == Direction.OUT,
                names.name(NativeField.PEER),
                scanner.required(NativeField.BYTES, NativeFieldType.INTEGER),
                name(NativeField.CHANNEL),
                number(NativeField.SEQ, NativeFieldType.INTEGER),
                problems.optionalOrNote(NativeField.FRAMES, RANGE).orElse(null),
                problems.optionalOrNote(NativeField.FATE, FATE).orElse(Event.Packet.Fate.OK));
    }

    private Event sync(double time) throws MalformedTextException, InvalidFieldException {
        return new Event.Sync(
                scanner.required(NativeField.FRAME, NativeFieldType.FRAME),
                time,
                scanner.required(NativeField.OP, OP),
                names.name(NativeField.PATH),
                scanner.value(NativeField.VALUE),
                name(NativeField.PEER),
                number(NativeField.BATCH, NativeFieldType.INTEGER),
                problems.optionalOrNote(NativeField.FULL, NativeFieldType.FLAG).orElse(false),
                number(NativeField.BYTES, NativeFieldType.INTEGER),
                name(NativeField.OWNER));
    }

    private Event mark(double time) throws MalformedTextException, InvalidFieldException {
        return new Event.Mark(
                scanner.required(NativeField.NAME, NativeFieldType.NAME),
                number(NativeField.FRAME, NativeFieldType.FRAME),
                time,
                scanner.has(NativeField.DATA) ? scanner.value(NativeField.DATA) : null);
    }

    private @Nullable String name(NativeField field) throws MalformedTextException {
        try {
            return names.optionalName(field);
        } catch (InvalidFieldException e) {
            problems.noteLeftOut(field, e);
            return null;
        }
    }

    private OptionalLong number(NativeField field, NativeFieldType<Long> shape) throws MalformedTextException {
        return problems.optionalOrNote(field, shape).map(OptionalLong::of).orElse(OptionalLong.empty());
    }

    private static @Nullable FrameRange range(Value value) {
        List<Long> ends = NativeFieldType.list(value, NativeFieldType::frame);
        return ends != null && ends.size() == 2 && ends.get(0) <= ends.get(1)
                ? new FrameRange(ends.get(0), ends.get(1))
                : null;
    }
}
