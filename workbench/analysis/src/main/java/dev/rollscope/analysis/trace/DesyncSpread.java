package dev.rollscope.analysis.trace;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.compare.FrameComparator;
import dev.rollscope.analysis.diff.ValueDiff;
import dev.rollscope.analysis.diff.ValueMismatch;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.value.AttributePath;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The frame at which each attribute first differed, which shows how a desync spread. It reads every differing frame's
 * states.
 */
@PluginApi
public final class DesyncSpread {
    public static final DesyncSpread NONE = new DesyncSpread(List.of(), Map.of(), Optional.empty());

    /** With this many attributes the desync is everywhere, and listing more says nothing new. */
    private static final int MAX_ATTRIBUTES = 100_000;

    private static final int FRAMES_PER_BATCH = 128;

    public record Onset(AttributePath path, long frame) {}

    private record Checked(long frame, FrameAgreement states, List<ValueMismatch> mismatches) {}

    private final List<Onset> onsets;
    private final Map<AttributePath, Long> earliestBeneath = new HashMap<>();
    private final Map<Long, FrameAgreement> states;

    private final Optional<String> incompleteReason;

    private DesyncSpread(List<Onset> onsets, Map<Long, FrameAgreement> states, Optional<String> shortfall) {
        this.incompleteReason = shortfall;
        this.onsets = onsets;
        this.states = states;
        for (Onset onset : onsets) {
            for (int length = 1; length <= onset.path.steps().size(); length++) {
                earliestBeneath.putIfAbsent(onset.path.prefix(length), onset.frame);
            }
        }
    }

    /** Calls {@code progress} with what is known so far after each batch of frames; it may throw to stop the work. */
    public static DesyncSpread of(MatchAnalysis analysis, Consumer<Supplier<DesyncSpread>> progress) {
        return of(analysis, FrameRange.ALL, progress);
    }

    /** The spread within some frames only, which is quick however long the match is. */
    public static DesyncSpread within(MatchAnalysis analysis, FrameRange frames) {
        return of(analysis, frames, _ -> {});
    }

    private static DesyncSpread of(
            MatchAnalysis analysis, FrameRange frames, Consumer<Supplier<DesyncSpread>> progress) {
        Comparison comparison = analysis.comparison();
        FrameSet all = comparison.framesThat(FrameAgreement.DIFFERS);
        FrameSet differing = all.within(frames);
        Map<AttributePath, Onset> onsets = new LinkedHashMap<>();
        analysis.divergence()
                .ifPresent(first -> first.differences().stream()
                        .filter(difference -> difference.kind() != ValueMismatch.Kind.INPUT)
                        .forEach(difference ->
                                onsets.put(difference.path(), new Onset(difference.path(), first.frame()))));
        Map<Long, FrameAgreement> states = new HashMap<>();
        Supplier<DesyncSpread> soFar = () -> new DesyncSpread(
                List.copyOf(onsets.values()), Map.copyOf(states), incompleteReason(all, states, onsets.size()));
        for (int from = 0; from < differing.size(); from += FRAMES_PER_BATCH) {
            progress.accept(soFar);
            List<Checked> batch = IntStream.range(from, Math.min(differing.size(), from + FRAMES_PER_BATCH))
                    .parallel()
                    .mapToObj(slot -> check(comparison, differing.at(slot)))
                    .toList();
            for (Checked checked : batch) {
                states.put(checked.frame, checked.states);
                for (ValueMismatch mismatch :
                        onsets.size() < MAX_ATTRIBUTES ? checked.mismatches : List.<ValueMismatch>of()) {
                    onsets.putIfAbsent(mismatch.path(), new Onset(mismatch.path(), checked.frame));
                }
            }
        }
        return soFar.get();
    }

    private static Optional<String> incompleteReason(
            FrameSet differing, Map<Long, FrameAgreement> read, int attributes) {
        if (attributes >= Math.min(MAX_ATTRIBUTES, ValueDiff.LISTED)) {
            return Optional.of("With so many, some may be left out.");
        }
        OptionalLong followed = read.entrySet().stream()
                .filter(frame -> frame.getValue().isAnswer())
                .mapToLong(Map.Entry::getKey)
                .max();
        return differing
                .span()
                .map(FrameRange::last)
                .filter(last -> followed.orElse(Long.MIN_VALUE) < last)
                .map(last -> (followed.isPresent() ? "That is as far as frame " + followed.getAsLong() + ". " : "")
                        + (read.size() == differing.size()
                                ? "The peers differ up to frame " + last + ", with no later states to compare."
                                : "The peers differ up to frame " + last + "."));
    }

    private static Checked check(Comparison comparison, long frame) {
        FrameComparator comparator = comparison.comparator(ComparisonSide.settled(comparison.match(), frame));
        return new Checked(frame, comparator.compare().states(), comparator.mismatches());
    }

    /** Earliest first. */
    public List<Onset> onsets() {
        return onsets;
    }

    /** The onsets of each frame, earliest first. */
    public List<List<Onset>> steps() {
        return List.copyOf(onsets.stream()
                .collect(Collectors.groupingBy(Onset::frame, TreeMap::new, Collectors.toList()))
                .values());
    }

    /** Why more attributes may differ than are listed. Empty if the list is complete. */
    public Optional<String> incompleteReason() {
        return incompleteReason;
    }

    /** The same onsets, for logs that have grown since. */
    public DesyncSpread outdated() {
        return new DesyncSpread(onsets, states, Optional.of("The logs are still being read."));
    }

    /** For example "It spread to 14 attributes", with "at least" if the list may be incomplete. */
    public String title() {
        boolean spreads = !onsets.isEmpty() && onsets.getFirst().frame != onsets.getLast().frame;
        return (spreads ? "It spread to " : "It shows in ")
                + (incompleteReason.isPresent() ? "at least " : "")
                + MessagePhrases.count(onsets.size(), "attribute");
    }

    /** When this attribute, or anything beneath it, first differed. */
    public OptionalLong firstDifference(AttributePath path) {
        Long frame = earliestBeneath.get(path);
        return frame == null ? OptionalLong.empty() : OptionalLong.of(frame);
    }

    /** How the states compare, including the frames that the comparison skipped and this search has read. */
    public FrameAgreementIndex stateStrip(Comparison comparison) {
        FrameSet frames = comparison.frames();
        return new FrameAgreementIndex(
                frames,
                slot -> comparison.states(slot) == FrameAgreement.UNCHECKED
                        ? states.getOrDefault(frames.at(slot), FrameAgreement.UNCHECKED)
                        : comparison.states(slot));
    }
}
