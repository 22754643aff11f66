package dev.rollscope.adapters.rollscope;

import dev.rollscope.adapters.support.MalformedException;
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

/** Reads the records that feed views but no comparison. One that is wrong is left out with a note, and is no gap. */
final class SideRecords {
    private enum Direction {
        IN,
        OUT
    }

    private static final Shape<Direction> DIRECTION = Shape.wordOf(Direction.class);
    private static final Shape<Event.Packet.Fate> FATE = Shape.wordOf(Event.Packet.Fate.class);
    private static final Shape<Event.Sync.Op> OP = Shape.wordOf(Event.Sync.Op.class);
    private static final Shape<FrameRange> RANGE = new Shape<>("[first, last]", SideRecords::range);

    private final Members members;
    private final InputReader names;
    private final FileProblems problems;
    private final Set<RecordType> noted = EnumSet.noneOf(RecordType.class);

    SideRecords(Members members, InputReader names, FileProblems problems) {
        this.names = names;
        this.members = members;
        this.problems = problems;
    }

    Optional<Event> read(RecordType type) throws MalformedException {
        double time = problems.measure(members, Field.T);
        try {
            return Optional.of(
                    switch (type) {
                        case PACKET -> packet(time);
                        case SYNC -> sync(time);
                        case METRIC ->
                            new Event.Metric(
                                    number(Field.FRAME, Shape.FRAME),
                                    time,
                                    members.required(Field.VALUES, Shape.NUMBERS));
                        case MARK -> mark(time);
                        default -> throw new IllegalArgumentException(type + " takes part in the comparison");
                    });
        } catch (WrongFieldException e) {
            if (noted.add(type)) {
                String name = type.name().toLowerCase(Locale.ROOT);
                problems.report(Problem.Severity.NOTE, e.reason() + "; such `" + name + "` records are left out");
            }
            // Without a trace of it, the update that it told of would look lost.
            return type == RecordType.SYNC
                    ? Optional.of(new Event.Mark(Event.Sync.UNREADABLE, OptionalLong.empty(), time, null))
                    : Optional.empty();
        }
    }

    private Event packet(double time) throws MalformedException, WrongFieldException {
        return new Event.Packet(
                time,
                members.required(Field.DIR, DIRECTION) == Direction.OUT,
                names.name(Field.PEER),
                members.required(Field.BYTES, Shape.INTEGER),
                name(Field.CHANNEL),
                number(Field.SEQ, Shape.INTEGER),
                problems.dispensable(members, Field.FRAMES, RANGE).orElse(null),
                problems.dispensable(members, Field.FATE, FATE).orElse(Event.Packet.Fate.OK));
    }

    private Event sync(double time) throws MalformedException, WrongFieldException {
        return new Event.Sync(
                members.required(Field.FRAME, Shape.FRAME),
                time,
                members.required(Field.OP, OP),
                names.name(Field.PATH),
                members.value(Field.VALUE),
                name(Field.PEER),
                number(Field.BATCH, Shape.INTEGER),
                problems.dispensable(members, Field.FULL, Shape.FLAG).orElse(false),
                number(Field.BYTES, Shape.INTEGER),
                name(Field.OWNER));
    }

    private Event mark(double time) throws MalformedException, WrongFieldException {
        return new Event.Mark(
                members.required(Field.NAME, Shape.NAME),
                number(Field.FRAME, Shape.FRAME),
                time,
                members.has(Field.DATA) ? members.value(Field.DATA) : null);
    }

    private @Nullable String name(Field field) throws MalformedException {
        try {
            return names.optionalName(field);
        } catch (WrongFieldException e) {
            problems.leftOut(field, e);
            return null;
        }
    }

    private OptionalLong number(Field field, Shape<Long> shape) throws MalformedException {
        return problems.dispensable(members, field, shape).map(OptionalLong::of).orElse(OptionalLong.empty());
    }

    private static @Nullable FrameRange range(Value value) {
        List<Long> ends = Shape.list(value, Shape::frame);
        return ends != null && ends.size() == 2 && ends.get(0) <= ends.get(1)
                ? new FrameRange(ends.get(0), ends.get(1))
                : null;
    }
}
