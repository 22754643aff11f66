package dev.rollscope.analysis.calls;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.calls.CallDifference.Kind;
import dev.rollscope.analysis.calls.CallDifference.Style;
import dev.rollscope.analysis.calls.CallTraceAligner.Gap;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.Hash;
import dev.rollscope.model.PassDetails.Probe;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Says what kind of difference comes first in some traces, and puts it into words.
 * @param fromEngine whether an engine's reader made the probes, which are then named hashes
 * @param generatorDiffers whether the sides' states differ in a random generator
 */
record CallDifferenceFinder(
        long frame,
        List<String> labels,
        List<List<Probe>> traces,
        int reference,
        boolean fromEngine,
        BooleanSupplier generatorDiffers) {
    private static final int NAMED_SIDES = 4;
    private static final int DRAWS_CHECKED = 256;

    Optional<CallDifference> find() {
        List<Probe> usual = traces.get(reference);
        return IntStream.range(0, traces.size())
                .mapToObj(side -> Map.entry(side, new CallTraceAligner(usual, traces.get(side))))
                .filter(pair -> !pair.getValue().agree())
                .min(Comparator.comparingInt(pair -> pair.getValue().start()))
                .map(pair -> between(usual, traces.get(pair.getKey()), pair.getValue()));
    }

    private CallDifference between(List<Probe> a, List<Probe> b, CallTraceAligner aligner) {
        int at = aligner.start();
        boolean shifted = !fromEngine && valuesFollowPosition(a, b, at);
        boolean named = fromEngine
                || (!shifted && (aligner.haveSameSites() || (hasNoRepeats(a) && hasNoRepeats(b))) && !hasLines());
        Optional<CallDifference> byName = named && !aligner.haveSameSites() ? firstByName() : Optional.empty();
        if (byName.isPresent()) {
            return byName.get();
        }
        Style style = shifted ? Style.DRAW : named ? Style.PROBE : Style.CALL;
        Gap gap = aligner.firstGap();
        int reordered = reordered(a, b, at, shifted);
        if (reordered > 0) {
            boolean oneSite = a.get(at).name().equals(b.get(at).name());
            String first = grouped(
                    at, call -> call.name() + (oneSite ? " with " + call.hash().text() : ""));
            String contrast = "the same " + reordered + " calls come in another order, starting with " + first;
            Probe moved = (reordered > 2 && gap.inA() == 0 && gap.inB() > 0 ? b : a).get(at);
            return difference(Kind.ORDER, style, at, reordered, moved, oneSite, contrast);
        }
        if (gap.equals(Gap.NONE)) {
            String contrast = a.get(at).name() + " gave "
                    + grouped(at, call -> call.hash().text());
            return difference(Kind.VALUE, style, at, 1, a.get(at), true, contrast);
        }
        if (gap.inA() > 0 && gap.inB() > 0) {
            // The rarer site is the likelier to be the special case.
            Probe call = uses(b.get(at).name()) < uses(a.get(at).name()) ? b.get(at) : a.get(at);
            return difference(Kind.BRANCH, style, at, 1, call, false, "the call is " + grouped(at, Probe::name));
        }
        Probe call = (gap.inA() > 0 ? a : b).get(at);
        boolean last = at == Math.min(a.size(), b.size());
        boolean oneSite = !last && a.get(at).name().equals(b.get(at).name());
        String contrast = "only " + names(callers(at, call, oneSite)) + " called " + call.name();
        // After a last call no value is left to shift, so only the state can show that it drew.
        Style shown = last && generatorDiffers.getAsBoolean() ? Style.DRAW : style;
        return difference(Kind.EXTRA, shown, at, gap.inA() + gap.inB(), call, oneSite, contrast);
    }

    private CallDifference difference(
            Kind kind, Style style, int at, int count, Probe call, boolean byValue, String contrast) {
        return new CallDifference(frame, kind, style, at, count, call.name(), callers(at, call, byValue), contrast);
    }

    private List<String> callers(int at, Probe call, boolean byValue) {
        return IntStream.range(0, traces.size())
                .filter(side -> at < traces.get(side).size())
                .filter(side -> byValue
                        ? CallTraceAligner.same(traces.get(side).get(at), call)
                        : traces.get(side).get(at).name().equals(call.name()))
                .mapToObj(labels::get)
                .toList();
    }

    /** A generator gives the same numbers in the same order, whoever asks. */
    private static boolean valuesFollowPosition(List<Probe> a, List<Probe> b, int from) {
        int end = Math.min(from + DRAWS_CHECKED, Math.min(a.size(), b.size()));
        List<Probe> longer = a.size() > b.size() ? a : b;
        return from < end
                && IntStream.range(from, end)
                        .allMatch(at -> a.get(at).hash().sameAs(b.get(at).hash()))
                && IntStream.range(from + 1, longer.size())
                        .anyMatch(at ->
                                !longer.get(at).hash().sameAs(longer.get(from).hash()));
    }

    /** The length of the shortest stretch from here that holds the same calls on both sides, or 0. */
    private static int reordered(List<Probe> a, List<Probe> b, int from, boolean shifted) {
        Function<Probe, Object> key = shifted ? Probe::name : call -> call;
        Map<Object, Integer> surplus = new HashMap<>();
        int length = 0;
        for (int at = from; at < Math.min(a.size(), b.size()); at++) {
            surplus.merge(key.apply(a.get(at)), 1, (x, y) -> x + y == 0 ? null : x + y);
            surplus.merge(key.apply(b.get(at)), -1, (x, y) -> x + y == 0 ? null : x + y);
            length = length == 0 && surplus.isEmpty() ? at + 1 - from : length;
        }
        // An extra call in a repeating pattern also looks like a swap. So all must balance, or the calls be unique.
        boolean balanced = a.size() == b.size() && surplus.isEmpty();
        return length > 0
                        && (balanced
                                || (!shifted
                                        && Collections.frequency(a, a.get(from)) == 1
                                        && Collections.frequency(b, b.get(from)) == 1))
                ? length
                : 0;
    }

    /** Named hashes are compared where the sides have them: a build may well log one more than another. */
    private Optional<CallDifference> firstByName() {
        record Key(String name, int occurrence) {}
        Map<Key, Map<String, Hash>> byName = new HashMap<>();
        List<List<Key>> keys = new ArrayList<>();
        for (int side = 0; side < traces.size(); side++) {
            Map<String, Integer> seen = new HashMap<>();
            keys.add(new ArrayList<>());
            for (Probe probe : traces.get(side)) {
                Key key = new Key(probe.name(), seen.merge(probe.name(), 1, Integer::sum));
                keys.getLast().add(key);
                byName.computeIfAbsent(key, _ -> new LinkedHashMap<>()).put(labels.get(side), probe.hash());
            }
        }
        for (int side = 0; side < traces.size(); side++) {
            for (int at = 0; at < traces.get(side).size(); at++) {
                Probe probe = traces.get(side).get(at);
                Map<String, Hash> hashes =
                        requireNonNull(byName.get(keys.get(side).get(at)));
                if (!hashes.values().stream().allMatch(probe.hash()::sameAs)) {
                    Map<String, List<String>> groups = new LinkedHashMap<>();
                    hashes.forEach((label, hash) -> groups.computeIfAbsent(hash.text(), _ -> new ArrayList<>())
                            .add(label));
                    return Optional.of(new CallDifference(
                            frame,
                            Kind.VALUE,
                            Style.PROBE,
                            at,
                            1,
                            probe.name(),
                            List.of(labels.get(side)),
                            probe.name() + " gave " + onEach(groups)));
                }
            }
        }
        return Optional.empty();
    }

    private static boolean hasNoRepeats(List<Probe> trace) {
        return trace.stream().map(Probe::name).allMatch(new HashSet<>()::add);
    }

    private boolean hasLines() {
        return traces.stream().anyMatch(CallDifferenceFinder::hasLines);
    }

    static boolean hasLines(List<Probe> trace) {
        return trace.stream()
                .map(Probe::name)
                .distinct()
                .anyMatch(name -> CallSite.parse(name).isPresent());
    }

    private long uses(String site) {
        return traces.stream()
                .flatMap(List::stream)
                .filter(call -> call.name().equals(site))
                .count();
    }

    private String grouped(int at, Function<Probe, String> text) {
        Map<String, List<String>> groups = new LinkedHashMap<>();
        for (int side = 0; side < traces.size(); side++) {
            String key =
                    at < traces.get(side).size() ? text.apply(traces.get(side).get(at)) : "nothing";
            groups.computeIfAbsent(key, _ -> new ArrayList<>()).add(labels.get(side));
        }
        return onEach(groups);
    }

    /** "5 on ann and bob, but 6 on cho". */
    private static String onEach(Map<String, List<String>> groups) {
        List<String> parts = MessagePhrases.first(
                NAMED_SIDES,
                List.copyOf(groups.entrySet()),
                group -> group.getKey() + " on " + names(group.getValue()));
        return parts.getFirst() + ", but " + MessagePhrases.list(parts.subList(1, parts.size()));
    }

    private static String names(List<String> labels) {
        return MessagePhrases.list(MessagePhrases.first(NAMED_SIDES, labels, label -> label));
    }
}
