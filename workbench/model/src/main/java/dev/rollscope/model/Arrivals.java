package dev.rollscope.model;

import dev.rollscope.model.column.LongColumn;
import dev.rollscope.model.column.RefColumn;
import dev.rollscope.model.value.Value;

/** The real inputs of a recording in the order they became known, as columns. */
public final class Arrivals {
    private final LongColumn frames;
    private final LongColumn times;
    private final LongColumn passesBefore;
    private final RefColumn<String> players;
    private final RefColumn<Value> values;

    private Arrivals(Appender source) {
        frames = source.frames.snapshot();
        times = source.times.snapshot();
        passesBefore = source.passesBefore.snapshot();
        players = source.players.snapshot();
        values = source.values.snapshot();
    }

    public int size() {
        return frames.size();
    }

    public Arrival get(int arrival) {
        return new Arrival(frame(arrival), player(arrival), value(arrival), timeMs(arrival));
    }

    public long frame(int arrival) {
        return frames.get(arrival);
    }

    public double timeMs(int arrival) {
        return times.getDouble(arrival);
    }

    public String player(int arrival) {
        return players.get(arrival);
    }

    public Value value(int arrival) {
        return values.get(arrival);
    }

    /** How many passes the peer had run when this input arrived. */
    public int passesBefore(int arrival) {
        return (int) passesBefore.get(arrival);
    }

    static final class Appender {
        private final LongColumn.Appender frames = new LongColumn.Appender(0);
        private final LongColumn.Appender times = LongColumn.Appender.ofDoubles();
        private final LongColumn.Appender passesBefore = new LongColumn.Appender(0);
        private final RefColumn.Appender<String> players = new RefColumn.Appender<>();
        private final RefColumn.Appender<Value> values = new RefColumn.Appender<>();

        int size() {
            return frames.size();
        }

        void add(Arrival arrival, int passes) {
            frames.add(arrival.frame());
            times.addDouble(arrival.timeMs());
            passesBefore.add(passes);
            players.add(arrival.player());
            values.add(arrival.value());
        }

        Arrivals snapshot() {
            return new Arrivals(this);
        }
    }
}
