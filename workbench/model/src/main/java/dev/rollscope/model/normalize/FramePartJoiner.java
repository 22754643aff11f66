package dev.rollscope.model.normalize;

import static java.util.Objects.requireNonNull;

import dev.rollscope.model.Event;
import dev.rollscope.model.Hash;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.Pass;
import dev.rollscope.model.PassDetails;
import dev.rollscope.model.RecordedEvents;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.Recording;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.StateRef;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Joins the records of a frame that was logged in parts, such as one for each entity, or its hash apart from its state.
 * Otherwise they would be read as rollbacks, and only the last part would be compared.
 */
public final class FramePartJoiner implements Recording.Visitor {
    private static final int SAMPLES = 3;

    private final Recording source;
    private final RecordedPasses passes;

    /** The passes that repeat the frame of the one before, with no sign of a rollback. */
    private final BitSet repeats;

    private final BitSet afterGap;
    private final RecordingWriter copy;
    private int partsBefore;

    private FramePartJoiner(Recording source, BitSet repeats) {
        this.source = source;
        this.repeats = repeats;
        passes = source.passes();
        afterGap = source.events().passesAfter(Event.Gap.class::isInstance);
        copy = RecordingNormalizer.endingLike(source);
        RecordingHeader.Builder header = source.header().toBuilder();
        header.local = header.local.stream()
                .flatMap(StateMergedFromParts::alsoInEntities)
                .toList();
        copy.describe(header.build());
    }

    static Recording join(Recording recording) {
        BitSet repeats = repeats(recording);
        RecordedPasses passes = recording.passes();
        boolean inParts = !repeats.isEmpty()
                && ((onMostFrames(passes, where(repeats, pass -> dropsAResult(passes, pass)))
                                && repeats.stream().noneMatch(pass -> overwrites(passes, pass)))
                        || showsParts(passes, repeats));
        if (!inParts) {
            return recording;
        }
        FramePartJoiner joining = new FramePartJoiner(recording, repeats);
        recording.replay(joining);
        return joining.copy.snapshot();
    }

    /** Whether most frames have several results, and nothing shows if they are parts or rollbacks. */
    public static boolean hasAmbiguousRepeats(Recording recording) {
        RecordedPasses passes = recording.passes();
        return onMostFrames(passes, where(repeats(recording), pass -> changes(passes, pass)));
    }

    private static BitSet where(BitSet passes, IntPredicate wanted) {
        return passes.stream().filter(wanted).collect(BitSet::new, BitSet::set, BitSet::or);
    }

    private static BitSet repeats(Recording recording) {
        RecordedPasses passes = recording.passes();
        BitSet repeats = new BitSet();
        for (int pass = 1; pass < passes.size(); pass++) {
            if (passes.frame(pass) == passes.frame(pass - 1) && !hasNewInputs(passes, pass)) {
                repeats.set(pass);
            }
        }
        if (!repeats.isEmpty()) {
            RecordedEvents events = recording.events();
            repeats.andNot(events.passesAfter(event -> event instanceof Event.Restore || event instanceof Event.Gap));
        }
        return repeats;
    }

    /** Whether inputs arrived since the pass before, which is what triggers a real rollback. */
    private static boolean hasNewInputs(RecordedPasses passes, int pass) {
        OptionalLong confirmed = passes.confirmed(pass - 1);
        Inputs before = passes.inputs(pass - 1);
        return (confirmed.isPresent() && passes.confirmed(pass).orElse(Long.MIN_VALUE) > confirmed.getAsLong())
                || passes.inputs(pass).players().stream()
                        .anyMatch(used -> before.of(used.player()) != null && !used.equals(before.of(used.player())));
    }

    private static boolean onMostFrames(RecordedPasses passes, BitSet repeats) {
        long repeated = repeats.stream().mapToLong(passes::frame).distinct().count();
        IntStream advances =
                IntStream.range(1, passes.size()).filter(pass -> passes.frame(pass) > passes.frame(pass - 1));
        return repeated >= SAMPLES && 2 * repeated > 1 + advances.count();
    }

    private static boolean dropsAResult(RecordedPasses passes, int pass) {
        return (passes.hash(pass) == null && passes.hash(pass - 1) != null)
                || (passes.state(pass) == null && passes.state(pass - 1) != null);
    }

    private static boolean overwrites(RecordedPasses passes, int pass) {
        return (passes.hash(pass) != null && passes.hash(pass - 1) != null)
                || (passes.state(pass) != null && passes.state(pass - 1) != null);
    }

    private static boolean changes(RecordedPasses passes, int pass) {
        Hash hash = passes.hash(pass);
        Hash hashBefore = passes.hash(pass - 1);
        if (hash != null && hashBefore != null) {
            return !hash.sameAs(hashBefore);
        }
        StateRef state = passes.state(pass);
        StateRef before = passes.state(pass - 1);
        return state != null && before != null && !StateRef.sameDigest(state, before);
    }

    private static boolean showsParts(RecordedPasses passes, BitSet repeats) {
        int[] samples = repeats.stream()
                .filter(pass -> passes.state(pass) != null && passes.state(pass - 1) != null)
                .limit(SAMPLES)
                .toArray();
        return samples.length > 0
                && IntStream.of(samples)
                        .allMatch(pass -> StateMergedFromParts.areParts(
                                requireNonNull(passes.state(pass - 1)), requireNonNull(passes.state(pass))));
    }

    @Override
    public void pass(int first) {
        if (repeats.get(first)) {
            return;
        }
        int end = repeats.nextClearBit(first + 1);
        List<Pass> parts = IntStream.range(first, end).mapToObj(passes::get).toList();
        boolean mayLackParts = parts.size() < partsBefore
                && (afterGap.get(first) || afterGap.get(end) || (end == passes.size() && !source.closed()));
        partsBefore = mayLackParts ? partsBefore : parts.size();
        Pass joined = joined(parts);
        copy.add(mayLackParts ? joined.withResult(null, null) : joined);
    }

    private static Pass joined(List<Pass> parts) {
        Pass first = parts.getFirst();
        List<Hash> hashes = each(parts, part -> Stream.ofNullable(part.hash()));
        List<Inputs.Used> inputs = each(parts, part -> part.inputs().players().stream());
        List<PassDetails.Ref> details = each(parts, part -> Stream.ofNullable(part.details()));
        DoubleStream costs = parts.stream().mapToDouble(Pass::costMicros).filter(Double::isFinite);
        return new Pass(
                first.frame(),
                first.timeMs(),
                costs.reduce(Double::sum).orElse(Double.NaN),
                parts.stream().flatMapToLong(part -> part.confirmed().stream()).max(),
                new Inputs(inputs, parts.stream().anyMatch(part -> part.inputs().tellsGuesses())),
                hashes.size() == 1 ? hashes.getFirst() : null,
                StateMergedFromParts.of(parts, hashes.size() > 1),
                details.isEmpty() ? null : details.getFirst());
    }

    private static <T> List<T> each(List<Pass> parts, Function<Pass, Stream<T>> values) {
        return parts.stream().flatMap(values).distinct().toList();
    }

    @Override
    public void arrival(int arrival) {
        copy.add(source.arrivals().get(arrival));
    }

    @Override
    public void event(int event) {
        copy.add(source.events().get(event));
    }
}
