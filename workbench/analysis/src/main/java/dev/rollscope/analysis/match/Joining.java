package dev.rollscope.analysis.match;

import dev.rollscope.model.Event;
import dev.rollscope.model.Events;
import dev.rollscope.model.Header;
import dev.rollscope.model.Origin;
import dev.rollscope.model.Pass;
import dev.rollscope.model.Recording;
import dev.rollscope.model.RecordingWriter;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** One peer's logs that follow each other in time, as before and after a reconnect. */
final class Joining {
    static final Comparator<Recording> IN_TIME =
            Comparator.comparingLong(Joining::firstFrame).thenComparing(Joining::opensWithRejoin);

    private Joining() {}

    static boolean continues(Recording before, Recording after) {
        long resumed = firstFrame(after);
        if (resumed <= firstFrame(before)) {
            return opensWithRejoin(after) && !opensWithRejoin(before);
        }
        if (opensWithRejoin(after)) {
            return true;
        }
        // The two may overlap by a rollback, but a log that resumes nearer to the other's start has begun again.
        long stopped = lastFrame(before);
        long overlap =
                Math.min(before.header().ringSize().orElse(Header.DEFAULT_RING_SIZE), resumed - firstFrame(before));
        return resumed > stopped - overlap && lastFrame(after) > stopped;
    }

    /** Each later log is a stretch of its own: nothing in it confirms or supersedes what an earlier one ran. */
    static Recording join(List<Recording> parts) {
        if (parts.size() == 1) {
            return parts.getFirst();
        }
        Recording outline =
                parts.stream().reduce((a, b) -> writerFor(a, b).snapshot()).orElseThrow();
        RecordingWriter writer = writerFor(outline, outline);
        copy(parts.getFirst(), writer);
        for (Recording part : parts.subList(1, parts.size())) {
            if (part.passes().size() > 0) {
                writer.add(new Event.Restore(firstFrame(part) - 1, true, null, null, Double.NaN, Double.NaN));
            }
            copy(part, writer);
        }
        if (parts.getLast().closed()) {
            writer.markClosed();
        }
        return writer.snapshot();
    }

    /** An empty recording that says of its peer whatever either part says, the first having the last word. */
    static RecordingWriter writerFor(Recording first, Recording second) {
        Header a = first.header();
        Header b = second.header();
        Origin origin = first.origin();
        RecordingWriter writer = new RecordingWriter(
                new Origin(
                        origin.file(),
                        origin.location(),
                        origin.fileIndex(),
                        origin.ordinal(),
                        origin.trusted() && second.origin().trusted()),
                first.format());
        writer.describe(new Header(
                a.match() != null ? a.match() : b.match(),
                a.peer() != null ? a.peer() : b.peer(),
                a.role(),
                union(a.localPlayers(), b.localPlayers()),
                a.tickRate().isPresent() ? a.tickRate() : b.tickRate(),
                a.ringSize().isPresent() ? a.ringSize() : b.ringSize(),
                a.inputRingSize().isPresent() ? a.inputRingSize() : b.inputRingSize(),
                a.inputDelay().isPresent() ? a.inputDelay() : b.inputDelay(),
                a.singlePrecision() || b.singlePrecision(),
                a.partialInputs() || b.partialInputs(),
                a.names().isEmpty() ? b.names() : a.names(),
                a.meta().size() == 0 ? b.meta() : a.meta(),
                union(a.local(), b.local()),
                union(a.rng(), b.rng()),
                union(a.attributes(), b.attributes()),
                a.teams().isEmpty() ? b.teams() : a.teams()));
        first.features().forEach(writer::declare);
        second.features().forEach(writer::declare);
        union(first.openEnds(), second.openEnds()).forEach(writer::add);
        return writer;
    }

    private static <T> List<T> union(List<T> a, List<T> b) {
        return Stream.concat(a.stream(), b.stream()).distinct().toList();
    }

    private static void copy(Recording source, RecordingWriter writer) {
        source.replay(new Recording.Visitor() {
            @Override
            public void pass(int pass) {
                writer.add(source.passes().get(pass));
            }

            @Override
            public void event(int event) {
                writer.add(source.events().get(event));
            }

            @Override
            public void arrival(int arrival) {
                writer.add(source.arrivals().get(arrival));
            }
        });
    }

    private static boolean opensWithRejoin(Recording recording) {
        Events events = recording.events();
        for (int event = 0; event < events.size() && events.passesBefore(event) == 0; event++) {
            if ((events.get(event) instanceof Event.Restore restore && restore.fromServer())
                    || (events.get(event) instanceof Event.Mark mark
                            && mark.name().equals("reconnect"))) {
                return true;
            }
        }
        return false;
    }

    private static long firstFrame(Recording recording) {
        return frames(recording).findFirst().orElse(Pass.MAX_FRAME);
    }

    private static long lastFrame(Recording recording) {
        return frames(recording).max().orElse(-Pass.MAX_FRAME);
    }

    private static LongStream frames(Recording recording) {
        if (recording.passes().size() > 0) {
            return IntStream.range(0, recording.passes().size()).mapToLong(recording.passes()::frame);
        }
        return LongStream.concat(
                IntStream.range(0, recording.arrivals().size()).mapToLong(recording.arrivals()::frame),
                recording.events().ofType(Event.Snapshot.class).mapToLong(Event.Snapshot::frame));
    }
}
