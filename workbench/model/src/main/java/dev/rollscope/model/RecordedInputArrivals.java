package dev.rollscope.model;

import dev.rollscope.model.column.AppendOnlyLongColumn;
import dev.rollscope.model.column.AppendOnlyObjectColumn;
import dev.rollscope.model.value.Value;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The real inputs that a peer received, in order of arrival. Stored as columns. */
@PluginApi
public final class RecordedInputArrivals {
    private final AppendOnlyLongColumn frames;
    private final AppendOnlyLongColumn times;
    private final AppendOnlyLongColumn passesBefore;
    private final AppendOnlyObjectColumn<String> players;
    private final AppendOnlyObjectColumn<Value> values;
    /** For the values whose fields a layout named. Most logs have none, so it is not a column. */
    private final Map<Value, Value> asLogged;

    private RecordedInputArrivals(Appender source) {
        frames = source.frames.snapshot();
        times = source.times.snapshot();
        passesBefore = source.passesBefore.snapshot();
        players = source.players.snapshot();
        values = source.values.snapshot();
        asLogged = source.asLogged;
    }

    public int size() {
        return frames.size();
    }

    public InputArrival get(int arrival) {
        Value value = value(arrival);
        return new InputArrival(
                frame(arrival),
                player(arrival),
                value,
                timeMs(arrival),
                asLogged.isEmpty() ? value : asLogged.getOrDefault(value, value));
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

    /** How many passes the peer had simulated when this input arrived. */
    public int passesBefore(int arrival) {
        return (int) passesBefore.get(arrival);
    }

    static final class Appender {
        private final AppendOnlyLongColumn.Appender frames = new AppendOnlyLongColumn.Appender(0);
        private final AppendOnlyLongColumn.Appender times = AppendOnlyLongColumn.Appender.ofDoubles();
        private final AppendOnlyLongColumn.Appender passesBefore = new AppendOnlyLongColumn.Appender(0);
        private final AppendOnlyObjectColumn.Appender<String> players = new AppendOnlyObjectColumn.Appender<>();
        private final AppendOnlyObjectColumn.Appender<Value> values = new AppendOnlyObjectColumn.Appender<>();
        private final Map<Value, Value> asLogged = new ConcurrentHashMap<>();

        int size() {
            return frames.size();
        }

        void add(InputArrival arrival, int passes) {
            frames.add(arrival.frame());
            times.addDouble(arrival.timeMs());
            passesBefore.add(passes);
            players.add(arrival.player());
            values.add(arrival.value());
            if (!arrival.value().equals(arrival.asLogged())) {
                asLogged.putIfAbsent(arrival.value(), arrival.asLogged());
            }
        }

        RecordedInputArrivals snapshot() {
            return new RecordedInputArrivals(this);
        }
    }
}
