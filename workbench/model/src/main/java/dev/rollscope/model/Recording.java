package dev.rollscope.model;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one peer recorded of one match. Immutable: as a log grows, each snapshot of it is a new recording.
 *
 * @param closed whether the log was ended on purpose
 */
@PluginApi
public record Recording(
        Origin origin,
        Format format,
        RecordingHeader header,
        RecordedPasses passes,
        RecordedInputArrivals arrivals,
        RecordedEvents events,
        Set<Feature> features,
        boolean closed,
        List<UncertainLogEnd> openEnds,
        @Nullable SameMatchEvidence evidence) {

    public Recording with(RecordingHeader other) {
        return new Recording(origin, format, other, passes, arrivals, events, features, closed, openEnds, evidence);
    }

    public Recording with(Origin other) {
        return new Recording(other, format, header, passes, arrivals, events, features, closed, openEnds, evidence);
    }

    /** A problem with this log as a whole. */
    public Problem problem(Problem.Severity severity, String message) {
        return new Problem(origin.file(), severity, message);
    }

    public boolean holds(Feature feature) {
        return features.contains(feature);
    }

    public boolean infers(Feature feature) {
        return format.inferred().contains(feature);
    }

    /** Receives a recording's rows in recorded order. */
    public interface Visitor {
        void pass(int pass);

        void event(int event);

        default void arrival(int arrival) {}
    }

    public void replay(Visitor visitor) {
        int arrival = 0;
        int event = 0;
        for (int pass = 0; pass <= passes.size(); pass++) {
            for (; event < events.size() && events.passesBefore(event) == pass; event++) {
                while (arrival < events.arrivalsBefore(event)) {
                    visitor.arrival(arrival++);
                }
                visitor.event(event);
            }
            while (arrival < arrivals.size() && arrivals.passesBefore(arrival) == pass) {
                visitor.arrival(arrival++);
            }
            if (pass < passes.size()) {
                visitor.pass(pass);
            }
        }
    }
}
