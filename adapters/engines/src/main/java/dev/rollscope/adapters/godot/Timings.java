package dev.rollscope.adapters.godot;

import dev.rollscope.model.PassDetails;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** The timers of one physics step, which the log gives in milliseconds. */
record Timings(Struct milliseconds) implements PassDetails.Ref {
    private static final String ROLLBACK = "rollback";
    private static final String CURRENT_TICK = "current_tick";

    /** NaN if not logged, as is the next. */
    double rollbackMicros() {
        return micros(ROLLBACK);
    }

    double tickMicros() {
        return micros(CURRENT_TICK);
    }

    /** Whether the game or a fork has timers of its own. */
    boolean hasZones() {
        for (int i = 0; i < milliseconds.size(); i++) {
            if (isZone(milliseconds.key(i))) {
                return true;
            }
        }
        return false;
    }

    @Override
    public PassDetails readDetails() {
        Map<String, Double> zones = new LinkedHashMap<>();
        milliseconds.keys().stream().filter(Timings::isZone).forEach(name -> zones.put(name, micros(name)));
        return new PassDetails(List.of(), List.of(), Collections.unmodifiableMap(zones), OptionalLong.empty());
    }

    private static boolean isZone(String name) {
        return !(name.equals(ROLLBACK)
                || name.equals(CURRENT_TICK)
                || name.endsWith(".max")
                || name.endsWith(".average")
                || name.endsWith(".count"));
    }

    private double micros(String name) {
        return milliseconds.get(name) instanceof Value.Numeric time ? time.approximate() * 1_000 : Double.NaN;
    }
}
