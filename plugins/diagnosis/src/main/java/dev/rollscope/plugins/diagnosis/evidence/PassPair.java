package dev.rollscope.plugins.diagnosis.evidence;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.compare.FrameComparator;
import dev.rollscope.analysis.compare.ResimulationPair;
import dev.rollscope.analysis.diff.ValueMismatch;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.value.AttributePath;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Two sides that differ. Where a server or a majority decides, {@code b} is the odd one, which is no proof of guilt. */
public record PassPair(ComparisonSide a, ComparisonSide b) {
    public static PassPair of(ResimulationPair pair) {
        return new PassPair(pair.sides().getFirst(), pair.sides().getLast());
    }

    public List<ComparisonSide> sides() {
        return List.of(a, b);
    }

    public PassPair swapped() {
        return new PassPair(b, a);
    }

    /** The same two peers on another frame, if both have settled it. */
    public Optional<PassPair> at(long frame) {
        return at(frame, frame);
    }

    public Optional<PassPair> at(long frameOfA, long frameOfB) {
        OptionalInt x = a.peer().settledPass(frameOfA);
        OptionalInt y = b.peer().settledPass(frameOfB);
        return x.isPresent() && y.isPresent()
                ? Optional.of(new PassPair(
                        ComparisonSide.of(a.peer(), x.getAsInt()), ComparisonSide.of(b.peer(), y.getAsInt())))
                : Optional.empty();
    }

    public boolean hasStates() {
        return a.state() != null && b.state() != null;
    }

    public boolean hasHashes() {
        return a.hash() != null && b.hash() != null;
    }

    public boolean hasSameHash() {
        return a.hash() != null && b.hash() != null && a.hash().sameAs(b.hash());
    }

    public boolean hasSameDigest() {
        return a.state() != null && b.state() != null && StateRef.sameDigest(a.state(), b.state());
    }

    public FrameComparator compare(Comparison comparison) {
        return comparison.contrast(sides());
    }

    public List<AttributePath> differingPaths(Comparison comparison) {
        return compare(comparison).mismatches().stream()
                .map(ValueMismatch::path)
                .toList();
    }

    /** "ann and bob". */
    public String names() {
        return a.label() + " and " + b.label();
    }

    /** Points at the pass of {@code b}. */
    public Evidence evidence(String text) {
        return b.pass().isPresent() ? Evidence.at(b.peer(), b.pass().getAsInt(), text) : Evidence.of(text);
    }

    /** Two peers on a frame after their split, where both logged a state. */
    public record Sample(long frame, PassPair pair) {
        /** At doubling distances and then the last, so that following a long match decodes only a few states. */
        public static List<Sample> samples(PassPair pair, long after) {
            FrameSet frames = pair.b().peer().settledFrames();
            List<Sample> samples = new ArrayList<>();
            int slot = frames.slotFrom(after + 1);
            while (slot < frames.size()) {
                long frame = frames.at(slot);
                slot = add(samples, pair, frame) ? frames.slotFrom(frame + (frame - after)) : slot + 1;
            }
            int sampled = samples.isEmpty() ? frames.size() : frames.slotOf(samples.getLast().frame);
            slot = frames.size() - 1;
            while (slot > sampled && !add(samples, pair, frames.at(slot))) {
                slot--;
            }
            return samples;
        }

        private static boolean add(List<Sample> samples, PassPair pair, long frame) {
            Optional<PassPair> both = pair.at(frame).filter(PassPair::hasStates);
            return both.isPresent() && samples.add(new Sample(frame, both.get()));
        }
    }
}
