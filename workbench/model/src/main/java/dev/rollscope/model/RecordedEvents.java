package dev.rollscope.model;

import dev.rollscope.model.column.AppendOnlyLongColumn;
import dev.rollscope.model.column.AppendOnlyObjectColumn;
import java.util.BitSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The events of a recording in recorded order, each with its place among the passes and arrivals. */
@PluginApi
public final class RecordedEvents {
    private final AppendOnlyObjectColumn<Event> events;
    private final AppendOnlyLongColumn passesBefore;
    private final AppendOnlyLongColumn arrivalsBefore;

    private RecordedEvents(Appender source) {
        events = source.events.snapshot();
        passesBefore = source.passesBefore.snapshot();
        arrivalsBefore = source.arrivalsBefore.snapshot();
    }

    public int size() {
        return events.size();
    }

    public Event get(int event) {
        return events.get(event);
    }

    public int passesBefore(int event) {
        return (int) passesBefore.get(event);
    }

    public int arrivalsBefore(int event) {
        return (int) arrivalsBefore.get(event);
    }

    public <T extends Event> Stream<T> ofType(Class<T> type) {
        return IntStream.range(0, size())
                .mapToObj(this::get)
                .filter(type::isInstance)
                .map(type::cast);
    }

    /** The passes that directly follow an event of this kind. The number of passes stands for the end of the log. */
    public BitSet passesAfter(Predicate<Event> wanted) {
        BitSet passes = new BitSet();
        for (int event = 0; event < size(); event++) {
            if (wanted.test(get(event))) {
                passes.set(passesBefore(event));
            }
        }
        return passes;
    }

    public boolean contains(Class<? extends Event> type) {
        return ofType(type).findAny().isPresent();
    }

    public Stream<Event.Mark> marks(String name) {
        return ofType(Event.Mark.class).filter(mark -> mark.name().equals(name));
    }

    static final class Appender {
        private final AppendOnlyObjectColumn.Appender<Event> events = new AppendOnlyObjectColumn.Appender<>();
        private final AppendOnlyLongColumn.Appender passesBefore = new AppendOnlyLongColumn.Appender(0);
        private final AppendOnlyLongColumn.Appender arrivalsBefore = new AppendOnlyLongColumn.Appender(0);

        void add(Event event, int passes, int arrivals) {
            events.add(event);
            passesBefore.add(passes);
            arrivalsBefore.add(arrivals);
        }

        RecordedEvents snapshot() {
            return new RecordedEvents(this);
        }
    }
}
