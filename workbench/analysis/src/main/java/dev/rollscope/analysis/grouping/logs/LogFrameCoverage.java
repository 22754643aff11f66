package dev.rollscope.analysis.grouping.logs;

import dev.rollscope.model.Event;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Pass;
import dev.rollscope.model.RecordedEvents;
import dev.rollscope.model.Recording;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Which frames a log covers, and with what data. It tells two parts of one run from two runs of one peer.
 *
 * @param rejoins whether it opens with a reconnect
 * @param contents which of hashes, states and inputs it holds
 */
public record LogFrameCoverage(
        long first, long last, int ringSize, boolean rejoins, boolean hasPasses, Set<Feature> contents) {
    public static final LogFrameCoverage UNKNOWN = new LogFrameCoverage(0, 0, 0, false, true, Set.of());
    public static final Comparator<LogFrameCoverage> IN_TIME =
            Comparator.comparingLong(LogFrameCoverage::first).thenComparing(LogFrameCoverage::rejoins);

    static LogFrameCoverage of(Recording recording) {
        Set<Feature> contents = EnumSet.of(Feature.HASHES, Feature.STATES, Feature.INPUTS);
        contents.retainAll(recording.features());
        if (recording.holds(Feature.ARRIVALS)) {
            contents.add(Feature.INPUTS);
        }
        boolean ran = recording.passes().size() > 0;
        long first = frames(recording).findFirst().orElse(Pass.MAX_FRAME);
        long last = ran
                ? recording.passes().highestFrame()
                : frames(recording).max().orElse(-Pass.MAX_FRAME);
        int ringSize = recording.header().ringSizeOrDefault();
        return new LogFrameCoverage(first, last, ringSize, opensWithRejoin(recording), ran, contents);
    }

    private static LongStream frames(Recording recording) {
        if (recording.passes().size() > 0) {
            return IntStream.range(0, recording.passes().size()).mapToLong(recording.passes()::frame);
        }
        return LongStream.concat(
                IntStream.range(0, recording.arrivals().size()).mapToLong(recording.arrivals()::frame),
                recording.events().ofType(Event.Snapshot.class).mapToLong(Event.Snapshot::frame));
    }

    private static boolean opensWithRejoin(Recording recording) {
        RecordedEvents events = recording.events();
        for (int event = 0; event < events.size() && events.passesBefore(event) == 0; event++) {
            if ((events.get(event) instanceof Event.Restore restore && restore.fromServer())
                    || (events.get(event) instanceof Event.Mark mark
                            && mark.name().equals("reconnect"))) {
                return true;
            }
        }
        return false;
    }

    boolean holdsOnlyInputs() {
        return !hasPasses && contents.equals(Set.of(Feature.INPUTS));
    }

    /** Whether this is a later part of the same run, as after a reconnect. */
    public boolean continues(LogFrameCoverage before) {
        if (first <= before.first) {
            return rejoins && !before.rejoins;
        }
        // They may overlap by a rollback, but a log that starts nearer to the other's start is a new run.
        long overlap = Math.min(before.ringSize, first - before.first);
        return rejoins || (first > before.last - overlap && last > before.last);
    }

    /** Whether it continues without a gap, as a log that is rotated by size does. */
    public boolean adjoins(LogFrameCoverage before) {
        return continues(before) && (rejoins || first <= before.last + before.ringSize);
    }

    /** Whether each holds something that the other lacks, as a state log and an input log do. */
    public boolean complements(LogFrameCoverage other) {
        if (hasPasses != other.hasPasses) {
            return !(hasPasses ? other : this).contents.isEmpty();
        }
        return !contents.containsAll(other.contents) && !other.contents.containsAll(contents);
    }
}
