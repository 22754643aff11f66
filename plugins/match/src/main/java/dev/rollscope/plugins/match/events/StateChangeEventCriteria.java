package dev.rollscope.plugins.match.events;

import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * Which changes of state count as events.
 * @param usual whether common attributes such as hp and score count too
 */
public record StateChangeEventCriteria(boolean spawns, boolean usual, Set<String> attributes) {
    private static final Set<String> USUAL =
            Set.of("hp", "health", "hitpoints", "hit_points", "life", "lives", "stocks", "percent", "score");

    /** What the user chose. By default, state changes are watched only if the game logs no events of its own. */
    public record Choice(Optional<Boolean> spawns, Optional<Set<String>> attributes) {
        public static final Choice DEFAULT = new Choice(Optional.empty(), Optional.empty());

        public StateChangeEventCriteria resolve(boolean logsEvents) {
            return new StateChangeEventCriteria(
                    spawns.orElse(!logsEvents), attributes.isEmpty() && !logsEvents, attributes.orElse(Set.of()));
        }
    }

    public static boolean isUsual(String attribute) {
        return USUAL.contains(attribute.toLowerCase(Locale.ROOT));
    }

    public boolean covers(String attribute) {
        return attributes.contains(attribute) || (usual && isUsual(attribute));
    }

    public boolean coversAttributes() {
        return usual || !attributes.isEmpty();
    }
}
