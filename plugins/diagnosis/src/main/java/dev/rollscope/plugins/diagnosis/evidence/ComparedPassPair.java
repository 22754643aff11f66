package dev.rollscope.plugins.diagnosis.evidence;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.compare.FrameComparator;
import dev.rollscope.analysis.compare.ResimulationPair;
import dev.rollscope.analysis.diff.ValueMismatch;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Value;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Two passes to compare. Where a server or a majority decides, {@code b} is the outlier, but may not be at fault. */
public record ComparedPassPair(Comparison comparison, ComparisonSide a, ComparisonSide b) {
    public static ComparedPassPair of(Comparison comparison, ResimulationPair passes) {
        return new ComparedPassPair(
                comparison, passes.sides().getFirst(), passes.sides().getLast());
    }

    public boolean has(ComparisonSide side) {
        return a.equals(side) || b.equals(side);
    }

    public String nameA() {
        return a.label();
    }

    public String nameB() {
        return b.label();
    }

    public Peer peerA() {
        return a.peer();
    }

    public Peer peerB() {
        return b.peer();
    }

    public ComparedPassPair swapped() {
        return new ComparedPassPair(comparison, b, a);
    }

    /** The same two peers on another frame, if both have settled it. */
    public Optional<ComparedPassPair> at(long frame) {
        return at(frame, frame);
    }

    public Optional<ComparedPassPair> at(long frameOfA, long frameOfB) {
        Optional<ComparisonSide> first = settled(a.peer(), frameOfA);
        return first.flatMap(x -> settled(b.peer(), frameOfB).map(y -> new ComparedPassPair(comparison, x, y)));
    }

    public static Optional<ComparisonSide> settled(Peer peer, long frame) {
        OptionalInt pass = peer.settledPass(frame);
        return pass.isEmpty() ? Optional.empty() : Optional.of(ComparisonSide.of(peer, pass.getAsInt()));
    }

    /**
     * Later frames on which both peers logged a state. Sampled at doubling distances and then at the last such frame,
     * so
     * that only a few states of a long match are decoded.
     */
    public NavigableMap<Long, ComparedPassPair> samplesAfter(long start) {
        FrameSet frames = b.peer().settledFrames();
        NavigableMap<Long, ComparedPassPair> samples = new TreeMap<>();
        int slot = frames.slotFrom(start + 1);
        while (slot < frames.size()) {
            long frame = frames.at(slot);
            slot = addSample(samples, frame) ? frames.slotFrom(frame + (frame - start)) : slot + 1;
        }
        int sampled = samples.isEmpty() ? frames.size() : frames.slotOf(samples.lastKey());
        slot = frames.size() - 1;
        while (slot > sampled && !addSample(samples, frames.at(slot))) {
            slot--;
        }
        return samples;
    }

    private boolean addSample(Map<Long, ComparedPassPair> samples, long frame) {
        at(frame).filter(ComparedPassPair::hasStates).ifPresent(pair -> samples.put(frame, pair));
        return samples.containsKey(frame);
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

    public FrameComparator comparator() {
        return comparison.comparator(List.of(a, b));
    }

    public FrameAgreement hashes() {
        return comparator().hashes(0, 1);
    }

    /** Null if the state is missing or cannot be decoded. */
    public @Nullable Value stateA() {
        return comparator().state(0);
    }

    public @Nullable Value stateB() {
        return comparator().state(1);
    }

    public List<AttributePath> differingPaths() {
        return comparator().mismatches().stream().map(ValueMismatch::path).toList();
    }

    /** "ann and bob". */
    public String names() {
        return a.label() + " and " + b.label();
    }

    /** "1 on ann and 2 on bob". */
    public String onEach(String onA, String onB) {
        return onA + " on " + a.label() + " and " + onB + " on " + b.label();
    }

    /** Points at the pass of {@code b}. */
    public Evidence evidence(String text) {
        return b.pass().isPresent() ? Evidence.at(b.peer(), b.pass().getAsInt(), text) : Evidence.of(text);
    }
}
