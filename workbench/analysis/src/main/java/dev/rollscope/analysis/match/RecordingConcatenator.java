package dev.rollscope.analysis.match;

import dev.rollscope.model.Event;
import dev.rollscope.model.Origin;
import dev.rollscope.model.Pass;
import dev.rollscope.model.Recording;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.RecordingWriter;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Joins one peer's logs that follow each other in time, as before and after a reconnect. */
final class RecordingConcatenator {
    private RecordingConcatenator() {}

    /** Each later log starts with a resync, so nothing in it confirms or replaces what an earlier one ran. */
    static Recording join(List<Recording> parts) {
        if (parts.size() == 1) {
            return parts.getFirst();
        }
        Recording outline =
                parts.stream().reduce((a, b) -> writerFor(a, b).snapshot()).orElseThrow();
        RecordingWriter writer = writerFor(outline, outline);
        copy(parts.getFirst(), writer, parts.getFirst().passes()::get, Set.of());
        for (Recording part : parts.subList(1, parts.size())) {
            if (part.passes().size() > 0) {
                writer.add(new Event.Restore(part.passes().frame(0) - 1, true, null, null, Double.NaN, Double.NaN));
            }
            copy(part, writer, part.passes()::get, Set.of());
        }
        if (parts.getLast().closed()) {
            writer.markClosed();
        }
        return writer.snapshot();
    }

    /** An empty recording with the headers and features of both. Where they conflict, the first wins. */
    static RecordingWriter writerFor(Recording first, Recording second) {
        RecordingHeader a = first.header();
        RecordingHeader b = second.header();
        Origin own = first.origin();
        boolean trusted = own.trusted() && second.origin().trusted();
        Origin origin =
                new Origin(own.file(), own.location(), own.fileIndex(), own.ordinal(), trusted, own.sharedPath());
        RecordingWriter writer = new RecordingWriter(origin, first.format());
        writer.describe(new RecordingHeader(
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
                a.teams().isEmpty() ? b.teams() : a.teams(),
                a.driverFields().size() == 0 ? b.driverFields() : a.driverFields()));
        first.features().forEach(writer::declare);
        second.features().forEach(writer::declare);
        union(first.openEnds(), second.openEnds()).forEach(writer::add);
        return writer;
    }

    private static <T> List<T> union(List<T> a, List<T> b) {
        return Stream.concat(a.stream(), b.stream()).distinct().toList();
    }

    /** The same log, in which no frame after {@code last} is confirmed. */
    static Recording confirmedUpTo(Recording source, long last) {
        RecordingWriter writer = writerFor(source, source);
        IntFunction<Pass> limited = index -> {
            Pass pass = source.passes().get(index);
            return pass.confirmedTo(Math.min(last, pass.confirmed().orElse(pass.frame())));
        };
        copy(source, writer, limited, Set.of());
        return writer.snapshot();
    }

    /** Appends the source's records, with {@code passAt} giving each pass, and without some frames' input arrivals. */
    static void copy(Recording source, RecordingWriter writer, IntFunction<Pass> passAt, Set<Long> withoutArrivals) {
        source.replay(new Recording.Visitor() {
            @Override
            public void pass(int pass) {
                writer.add(passAt.apply(pass));
            }

            @Override
            public void event(int event) {
                writer.add(source.events().get(event));
            }

            @Override
            public void arrival(int arrival) {
                if (!withoutArrivals.contains(source.arrivals().frame(arrival))) {
                    writer.add(source.arrivals().get(arrival));
                }
            }
        });
    }
}
