package dev.rollscope.model.value;

import dev.rollscope.model.PluginApi;
import dev.rollscope.model.cache.BoundedCache;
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
 * Matches paths against a set of patterns, one step at a time while a state is walked. Thread-safe. Equal positions in
 * the patterns are the same object, so a caller can cache by identity.
 */
@PluginApi
public final class AttributePathPatternMatcher {
    public static final AttributePathPatternMatcher NONE = new AttributePathPatternMatcher(Set.of(), false, Map.of());

    private static final AttributePathPatternMatcher ALL = new AttributePathPatternMatcher(Set.of(), true, Map.of());

    private record Progress(PathPattern pattern, int position) {}

    private final Set<Progress> open;
    private final boolean covered;
    private final Map<Set<Progress>, AttributePathPatternMatcher> shared;
    private final BoundedCache<PathStep, AttributePathPatternMatcher> transitions = new BoundedCache<>(4_096);

    private AttributePathPatternMatcher(
            Set<Progress> open, boolean covered, Map<Set<Progress>, AttributePathPatternMatcher> family) {
        this.open = open;
        this.covered = covered;
        this.shared = family;
    }

    public static AttributePathPatternMatcher of(Collection<PathPattern> patterns) {
        return stateOf(
                patterns.stream().map(pattern -> new Progress(pattern, 0)).toList(), new ConcurrentHashMap<>());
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
        AttributePathPatternMatcher matcher = this;
        for (PathStep step : path.steps()) {
            matcher = matcher.step(step);
        }
        return matcher.covered;
    }

    public AttributePathPatternMatcher key(String name) {
        return step(new PathStep.Key(name));
    }

    public AttributePathPatternMatcher step(PathStep step) {
        if (open.isEmpty()) {
            return this;
        }
        AttributePathPatternMatcher next = transitions.find(step);
        return next != null ? next : transitions.add(step, advance(step), 1);
    }

    /** Steps into a list element of unknown index and id, keeping only what is certain to match. */
    public AttributePathPatternMatcher anyElement() {
        return open.isEmpty() ? this : advance(null);
    }

    /**
     * The characters that a matching key can start with. Present only if a key's name alone decides whether it matches,
     * at any depth from here, as with {@code **._*}.
     */
    public Optional<int[]> initialsAtAnyDepth() {
        int[] initials = open.stream()
                .mapToInt(progress -> progress.pattern.initialAtAnyDepth(progress.position))
                .distinct()
                .toArray();
        return Arrays.stream(initials).allMatch(initial -> initial >= 0) ? Optional.of(initials) : Optional.empty();
    }

    private AttributePathPatternMatcher advance(@Nullable PathStep step) {
        List<Progress> next = new ArrayList<>();
        for (Progress progress : open) {
            if (progress.pattern.isAnyDepthAt(progress.position)) {
                next.add(progress);
            } else if (progress.pattern.acceptsAt(progress.position, step)) {
                next.add(new Progress(progress.pattern, progress.position + 1));
            }
        }
        return stateOf(next, shared);
    }

    private static AttributePathPatternMatcher stateOf(
            List<Progress> seeds, Map<Set<Progress>, AttributePathPatternMatcher> family) {
        Set<Progress> open = new HashSet<>();
        for (Progress seed : seeds) {
            int position = seed.position;
            while (position < seed.pattern.length() && seed.pattern.isAnyDepthAt(position)) {
                open.add(new Progress(seed.pattern, position++));
            }
            if (position == seed.pattern.length()) {
                return ALL;
            }
            open.add(new Progress(seed.pattern, position));
        }
        return open.isEmpty()
                ? NONE
                : family.computeIfAbsent(open, _ -> new AttributePathPatternMatcher(open, false, family));
    }
}
