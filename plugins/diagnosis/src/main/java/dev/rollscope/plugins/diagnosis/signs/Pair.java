package dev.rollscope.plugins.diagnosis.signs;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.Contrast;
import dev.rollscope.analysis.compare.Rerun;
import dev.rollscope.analysis.compare.Side;
import dev.rollscope.analysis.diff.Mismatch;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.value.AttributePath;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Two sides that differ. Where a server or a majority decides, {@code b} is the odd one, which is no proof of guilt. */
public record Pair(Side a, Side b) {
    public static Pair of(Rerun rerun) {
        return new Pair(rerun.sides().getFirst(), rerun.sides().getLast());
    }

    public List<Side> sides() {
        return List.of(a, b);
    }

    public Pair swapped() {
        return new Pair(b, a);
    }

    /** The same two peers on another frame, if both have settled it. */
    public Optional<Pair> at(long frame) {
        return at(frame, frame);
    }

    public Optional<Pair> at(long frameOfA, long frameOfB) {
        OptionalInt x = a.peer().settledPass(frameOfA);
        OptionalInt y = b.peer().settledPass(frameOfB);
        return x.isPresent() && y.isPresent()
                ? Optional.of(new Pair(Side.of(a.peer(), x.getAsInt()), Side.of(b.peer(), y.getAsInt())))
                : Optional.empty();
    }

    public boolean hasStates() {
        return a.state() != null && b.state() != null;
    }

    public boolean hasHashes() {
        return a.hash() != null && b.hash() != null;
    }

    public boolean hasOneHash() {
        return a.hash() != null && b.hash() != null && a.hash().sameAs(b.hash());
    }

    public boolean hasOneDigest() {
        return a.state() != null && b.state() != null && StateRef.sameDigest(a.state(), b.state());
    }

    public Contrast contrast(Comparison comparison) {
        return comparison.contrast(sides());
    }

    public List<AttributePath> differingPaths(Comparison comparison) {
        return contrast(comparison).mismatches().stream().map(Mismatch::path).toList();
    }

    /** "ann and bob". */
    public String names() {
        return a.label() + " and " + b.label();
    }

    /** Points at the pass of {@code b}. */
    public Evidence evidence(String text) {
        return b.pass().isPresent() ? Evidence.at(b.peer(), b.pass().getAsInt(), text) : Evidence.of(text);
    }
}
