package dev.rollscope.analysis.simulation;

import dev.rollscope.analysis.VerdictFacts;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.FrameRange;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The comparison of docs/verdicts.md and the keys of {@code diff}, over every pair of peers on every frame. */
final class ReferenceComparison {
    private final List<SimulatedPeerLog> logs;
    private final Map<String, NavigableMap<Integer, ReferenceSettling.Settled>> settled = new LinkedHashMap<>();
    private final boolean byInputs;
    private final boolean endsUncorrected;
    private final TreeSet<Long> compared = new TreeSet<>();
    private final TreeSet<Long> differing = new TreeSet<>();
    private final TreeSet<Long> hashesDiffer = new TreeSet<>();
    private final TreeSet<Long> inputsDiffer = new TreeSet<>();
    private final Set<Long> hashed = new HashSet<>();
    private final Set<Long> stated = new HashSet<>();

    private final Set<Long> damaged = new HashSet<>();
    private final Set<String> comparedPeers = new HashSet<>();

    /** It takes the settled passes from {@code match}, which the test holds to the ground truth. */
    ReferenceComparison(List<SimulatedPeerLog> logs, Match match) {
        this.logs = logs;
        endsUncorrected =
                match.peers().stream().anyMatch(peer -> peer.uncorrectedFrame().isPresent());
        logs.forEach(log -> settled.put(
                log.name(),
                ReferenceSettling.describe(
                        log.kept(), settledPasses(match.peer(log.name()).orElseThrow()))));
        byInputs = logs.stream()
                .flatMap(log -> log.kept().stream())
                .noneMatch(row -> row instanceof SimulatedRecord.Snapshot
                        || (row instanceof SimulatedRecord.Run run && (run.hash() != null || run.state() != null)));
        settled.forEach((peer, own) -> settled.forEach((other, theirs) -> own.forEach((frame, a) -> {
            if (!peer.equals(other) && theirs.containsKey(frame)) {
                compare(peer, frame, a, theirs.get(frame));
            }
        })));
        compared.removeIf(frame -> damaged.contains(frame) && !differing.contains(frame));
    }

    static IntStream settledPasses(Peer peer) {
        return IntStream.range(0, peer.settledFrames().size())
                .map(slot -> peer.settledPass(peer.settledFrames().at(slot)).orElseThrow());
    }

    private void compare(String peer, long frame, ReferenceSettling.Settled a, ReferenceSettling.Settled b) {
        if (a.run().hash() != null && b.run().hash() != null) {
            hashed.add(frame);
        }
        if (a.state() != null && b.state() != null) {
            stated.add(frame);
        }

        if (comparable(a, b)) {
            compared.add(frame);
            comparedPeers.add(peer);
        }
        if (differ(a, b)) {
            differing.add(frame);
        }
        if (differ(a.run().hash(), b.run().hash())) {
            hashesDiffer.add(frame);
        }
        if (inputsDiffer(a, b)) {
            inputsDiffer.add(frame);
        }
        if (a.stateLost() && (b.stateLost() || b.state() != null)) {
            damaged.add(frame);
        }
    }

    private boolean comparable(ReferenceSettling.Settled a, ReferenceSettling.Settled b) {
        return byInputs
                || (a.run().hash() != null && b.run().hash() != null)
                || (a.state() != null && b.state() != null);
    }

    private boolean differ(ReferenceSettling.Settled a, ReferenceSettling.Settled b) {
        return byInputs ? inputsDiffer(a, b) : differ(a.run().hash(), b.run().hash()) || differ(a.state(), b.state());
    }

    private boolean inputsDiffer(ReferenceSettling.Settled a, ReferenceSettling.Settled b) {
        return a.run().inputs().keySet().stream()
                .anyMatch(player -> differ(realInput(a, player), realInput(b, player)));
    }

    private Integer realInput(ReferenceSettling.Settled frame, int player) {
        SimulatedRecord.Run run = frame.run();
        boolean predicted =
                !byInputs && run.predicted() != null && run.predicted().contains(player);
        return frame.records()
                .getOrDefault(player, predicted ? null : run.inputs().get(player));
    }

    private static boolean differ(Object a, Object b) {
        return a != null && b != null && !a.equals(b);
    }

    /** Whether they are runs of all the differing frames, with a frame that agrees between any two. */
    private boolean areRuns(List<FrameRange> ranges) {
        return differing.stream().allMatch(frame -> ranges.stream().anyMatch(range -> range.contains(frame)))
                && ranges.stream()
                        .allMatch(range -> differing.contains(range.first()) && differing.contains(range.last()))
                && IntStream.range(1, ranges.size())
                        .allMatch(at -> compared.higher(ranges.get(at - 1).last())
                                < ranges.get(at).first());
    }

    /** Where the rules leave the verdict or the odd peers open, the report takes those of {@code actual}, as it does lastAgreed. */
    VerdictFacts report(VerdictFacts actual) {
        Long frame = differing.ceiling(Long.MIN_VALUE);
        boolean mayBeLocal = frame != null
                && hashesDiffer.isEmpty()
                && !hashed.isEmpty()
                && stated.stream().noneMatch(earlier -> earlier < frame);
        if (mayBeLocal && actual.verdict().equals(VerdictFacts.INCONCLUSIVE)) {
            return actual;
        }
        return new VerdictFacts(
                frame != null ? VerdictFacts.DESYNC : withoutDifference(actual),
                frame,
                actual.lastAgreed(),
                hashesDiffer.ceiling(Long.MIN_VALUE),
                inputsDiffer.ceiling(Long.MIN_VALUE),
                areRuns(actual.ranges()) ? actual.ranges() : null,
                compared.isEmpty()
                        ? null
                        : new Comparison.Coverage(new FrameRange(compared.first(), compared.last()), compared.size()),
                frame == null ? List.of() : odd(frame.intValue()).orElse(actual.odd()));
    }

    private String withoutDifference(VerdictFacts actual) {
        if (comparedPeers.size() < logs.size()
                || !damaged.isEmpty()
                || (!inputsDiffer.isEmpty() && compared.ceiling(inputsDiffer.first()) == null)
                || logs.stream().anyMatch(this::lossLeftAHole)) {
            return VerdictFacts.INCONCLUSIVE;
        }
        int frames = logs.getFirst().stretches().getLast().truth().lastKey();
        boolean mayBeInDoubt = endsUncorrected
                || logs.stream()
                        .anyMatch(log -> log.lostRecords()
                                || log.habits().cut()
                                || log.habits().reconnects())
                || settled.values().stream().anyMatch(own -> own.size() < 0.8 * frames);
        return mayBeInDoubt && actual.verdict().equals(VerdictFacts.INCONCLUSIVE)
                ? VerdictFacts.INCONCLUSIVE
                : VerdictFacts.IN_SYNC;
    }

    /** Whether a frame that another peer settled is missing from among this one's, and would not be without the loss. */
    private boolean lossLeftAHole(SimulatedPeerLog log) {
        NavigableMap<Integer, ReferenceSettling.Settled> own = settled.get(log.name());
        int lastOfFirstStretch = log.stretches().getFirst().truth().lastKey();
        return log.lostRecords()
                && ReferenceSettling.of(log.written(), log.ringSize()).keySet().stream()
                        .filter(frame -> !own.containsKey(frame) && own.higherKey(frame) != null)
                        .filter(frame -> frame > lastOfFirstStretch || own.higherKey(frame) < lastOfFirstStretch - 4)
                        .anyMatch(frame -> settled.values().stream().anyMatch(other -> other.containsKey(frame)));
    }

    /** Empty where the peers logged different things on the frame, so that agreement need not be transitive. */
    private Optional<List<String>> odd(int frame) {
        Map<SimulatedPeerLog, ReferenceSettling.Settled> voters = new LinkedHashMap<>();
        logs.stream()
                .filter(log -> settled.get(log.name()).containsKey(frame))
                .forEach(log -> voters.put(log, settled.get(log.name()).get(frame)));
        if (voters.values().stream()
                        .map(vote -> List.of(vote.run().hash() == null, vote.state() == null))
                        .distinct()
                        .count()
                > 1) {
            return Optional.empty();
        }
        Function<SimulatedPeerLog, List<String>> against = judge -> voters.keySet().stream()
                .filter(log -> differ(voters.get(judge), voters.get(log)))
                .map(SimulatedPeerLog::name)
                .toList();
        return Optional.of(voters.keySet().stream()
                .filter(SimulatedPeerLog::server)
                .findFirst()
                .map(against)
                .or(() -> voters.keySet().stream()
                        .map(against)
                        .filter(odd -> 2 * odd.size() < voters.size())
                        .findFirst())
                .orElse(List.of()));
    }
}
