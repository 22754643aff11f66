package dev.rollscope.analysis.compare;

import dev.rollscope.analysis.diff.PeerValuesAtPath;
import dev.rollscope.analysis.diff.PrintedPrecision;
import dev.rollscope.analysis.diff.ValueDiff;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.peer.StateCache;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.AttributePathPatternMatcher;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.model.value.PathStep;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The ways in which peers log the same state differently, such as fewer digits or an omitted key. A convention is
 * learnt on one frame, usually because its hashes agree, and then holds on every frame. Otherwise a log with sparse
 * hashes would seem to desync between them. Thread-safe.
 */
@PluginApi
public final class ToleratedLoggingDifferences {

    /** A top-level key that a peer never logs. */
    public record Unlogged(String peer, String key) {}

    /** Keys that one peer lacked on a frame whose hashes agreed. */
    private final Set<String> optionalKeys = ConcurrentHashMap.newKeySet();

    private final Set<Unlogged> unlogged = ConcurrentHashMap.newKeySet();
    private final Map<String, KeyScan> scans = new ConcurrentHashMap<>();
    private final StateCache states;
    private final Map<String, PrintedPrecision> rounding = new ConcurrentHashMap<>();
    private volatile List<PathPattern> apparentlyLocal = List.of();
    private volatile AttributePathPatternMatcher notCompared;
    private volatile boolean floatSpellings;

    public ToleratedLoggingDifferences(Match match) {
        states = match.states();
        notCompared = match.diffSettings().notCompared();
    }

    public List<Unlogged> unloggedKeys() {
        return unlogged.stream()
                .sorted(Comparator.comparing(Unlogged::peer).thenComparing(Unlogged::key))
                .toList();
    }

    /** Whether peers print the same float in different ways. */
    public boolean floatSpellingsDiffer() {
        return floatSpellings;
    }

    /** The peers that print fewer digits than another, by name. */
    public Map<String, PrintedPrecision> rounding() {
        return new TreeMap<>(rounding);
    }

    public void allowRounding(Peer peer, PrintedPrecision precision) {
        rounding.put(peer.name(), precision);
    }

    /** Fields that are left out because they differ from the first state on while the hashes agree. */
    public List<PathPattern> apparentlyLocal() {
        return apparentlyLocal;
    }

    public void takeAsLocal(List<PathPattern> fields, Match match) {
        apparentlyLocal = fields;
        notCompared = AttributePathPatternMatcher.of(Stream.of(match.local(), match.ignored(), fields)
                .flatMap(List::stream)
                .toList());
    }

    /** The paths that are shown but not compared: local, ignored and apparently local ones. */
    AttributePathPatternMatcher notCompared() {
        return notCompared;
    }

    private boolean rounds(Peer peer, Value brief, Value full) {
        PrintedPrecision precision = rounding.get(peer.name());
        return precision != null
                && brief instanceof Value.Numeric x
                && full instanceof Value.Numeric y
                && precision.explains(x, y);
    }

    /** How many conventions have been learnt. */
    public int size() {
        return (floatSpellings ? 1 : 0) + unlogged.size() + rounding.size();
    }

    /** False once a growing log turns out to hold a key that it seemed never to log. */
    public boolean stillHoldFor(Match match) {
        return unlogged.stream()
                .allMatch(gap -> match.peer(gap.peer)
                        .filter(peer -> !everLogs(peer, gap.key))
                        .isPresent());
    }

    /** Whether two peers' values at one path agree; null is absent. */
    public boolean sameAt(AttributePath path, Peer a, @Nullable Value x, Peer b, @Nullable Value y) {
        boolean neverLogged = path.steps().getFirst() instanceof PathStep.Key(String key)
                && (unlogged.contains(new Unlogged(a.name(), key)) || unlogged.contains(new Unlogged(b.name(), key)));
        PeerValuesAtPath pair = PeerValuesAtPath.at(path, notCompared, Arrays.asList(x, y));
        return neverLogged || diff(a, b, false, pair, 1).mismatches().isEmpty();
    }

    ValueDiff diff(Peer a, Peer b, boolean hashesAgree, PeerValuesAtPath states, int limit) {
        boolean twoPeers = !a.name().equals(b.name());
        ValueDiff.Leniency leniency = new ValueDiff.Leniency() {
            @Override
            public boolean floatSpellings() {
                return twoPeers && (hashesAgree || floatSpellings);
            }

            @Override
            public boolean excusesMissing(String key, int side) {
                Peer lacking = side == 0 ? a : b;
                Unlogged gap = new Unlogged(lacking.name(), key);
                if (twoPeers
                        && (hashesAgree || optionalKeys.contains(key))
                        && !unlogged.contains(gap)
                        && !everLogs(lacking, key)) {
                    optionalKeys.add(key);
                    unlogged.add(gap);
                }
                return unlogged.contains(gap);
            }

            @Override
            public boolean excusesValues(Value x, Value y) {
                return twoPeers && (rounds(a, x, y) || rounds(b, y, x));
            }
        };
        ValueDiff diff = new ValueDiff(leniency, a.diffSettings().singlePrecision(), limit).run(states);
        if (twoPeers && diff.respelled()) {
            floatSpellings = true;
        }
        return diff;
    }

    private boolean everLogs(Peer peer, String key) {
        return scans.computeIfAbsent(peer.name(), _ -> new KeyScan()).finds(peer, key);
    }

    /** Searches a peer's states for a key, and resumes where it stopped on the next search. */
    private final class KeyScan {
        private final Set<String> keys = new HashSet<>();
        private final Set<StateRef> read = Collections.newSetFromMap(new IdentityHashMap<>());

        synchronized boolean finds(Peer peer, String key) {
            for (int pass = 0; pass < peer.passes().size() && !keys.contains(key); pass++) {
                StateRef state = peer.state(pass);
                if (state != null && read.add(state)) {
                    keys.addAll(keysOf(state));
                }
            }
            return keys.contains(key);
        }

        private List<String> keysOf(StateRef state) {
            try {
                return states.get(state) instanceof StructValue struct ? struct.keys() : List.of();
            } catch (UnreadableException _) {
                // The comparison reports it if the pass is one that counts.
                return List.of();
            }
        }
    }
}
