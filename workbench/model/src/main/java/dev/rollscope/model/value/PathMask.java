package dev.rollscope.model.value;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A set of patterns, followed one step at a time while walking down a state. Thread-safe. Equal positions in the
 * patterns are the same object, so a walker can cache by identity.
 */
public final class PathMask {
    public static final PathMask NONE = new PathMask(Set.of(), false, Map.of());

    private static final PathMask ALL = new PathMask(Set.of(), true, Map.of());
    private static final int REMEMBERED_STEPS = 4_096;

    private record Progress(PathPattern pattern, int position) {}

    private final Set<Progress> open;
    private final boolean covered;
    private final Map<Set<Progress>, PathMask> family;
    private final Map<Step, PathMask> remembered = new ConcurrentHashMap<>();

    private PathMask(Set<Progress> open, boolean covered, Map<Set<Progress>, PathMask> family) {
        this.open = open;
        this.covered = covered;
        this.family = family;
    }

    public static PathMask of(Collection<PathPattern> patterns) {
        return reach(patterns.stream().map(pattern -> new Progress(pattern, 0)).toList(), new ConcurrentHashMap<>());
    }

    /** Whether a pattern matches here or above. */
    public boolean covered() {
        return covered;
    }

    /** Whether nothing here or beneath can match. */
    public boolean isEmpty() {
        return !covered && open.isEmpty();
    }

    public boolean covers(AttributePath path) {
        PathMask mask = this;
        for (Step step : path.steps()) {
            mask = mask.step(step);
        }
        return mask.covered;
    }

    public PathMask key(String name) {
        return step(new Step.Key(name));
    }

    public PathMask step(Step step) {
        if (open.isEmpty()) {
            return this;
        }
        PathMask next = remembered.get(step);
        if (next == null) {
            next = advance(step);
            if (remembered.size() < REMEMBERED_STEPS) {
                remembered.put(step, next);
            }
        }
        return next;
    }

    /** Steps into a list element of unknown index and id, keeping only what is certain to match. */
    public PathMask anyElement() {
        return open.isEmpty() ? this : advance(null);
    }

    /**
     * If a key's own name decides whether it is covered, here and at every depth beneath, as under {@code **._*}: the
     * characters that such a name can start with.
     */
    public Optional<int[]> initialsAtAnyDepth() {
        int[] initials = open.stream()
                .mapToInt(progress -> progress.pattern.initialAtAnyDepth(progress.position))
                .distinct()
                .toArray();
        return Arrays.stream(initials).allMatch(initial -> initial >= 0) ? Optional.of(initials) : Optional.empty();
    }

    private PathMask advance(@Nullable Step step) {
        List<Progress> next = new ArrayList<>();
        for (Progress progress : open) {
            if (progress.pattern.spansAt(progress.position)) {
                next.add(progress);
            } else if (progress.pattern.acceptsAt(progress.position, step)) {
                next.add(new Progress(progress.pattern, progress.position + 1));
            }
        }
        return reach(next, family);
    }

    private static PathMask reach(List<Progress> seeds, Map<Set<Progress>, PathMask> family) {
        Set<Progress> open = new HashSet<>();
        for (Progress seed : seeds) {
            int position = seed.position;
            while (position < seed.pattern.length() && seed.pattern.spansAt(position)) {
                open.add(new Progress(seed.pattern, position++));
            }
            if (position == seed.pattern.length()) {
                return ALL;
            }
            open.add(new Progress(seed.pattern, position));
        }
        return open.isEmpty() ? NONE : family.computeIfAbsent(open, _ -> new PathMask(open, false, family));
    }
}
