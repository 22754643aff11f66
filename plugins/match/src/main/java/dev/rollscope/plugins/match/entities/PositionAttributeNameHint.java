package dev.rollscope.plugins.match.entities;

import dev.rollscope.model.cache.BoundedCache;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What a key's name says about whether it holds a position.
 *
 * @param axis 0, 1 or 2 where the key names one coordinate, as {@code posX} does; otherwise {@link #NO_AXIS}
 * @param stem the key's words without the axis
 * @param subject the stem without the words that only say "position"
 * @param meaning of the stem
 */
record PositionAttributeNameHint(int axis, String stem, String subject, Meaning meaning) {
    static final int NO_AXIS = -1;

    enum Meaning {
        /** The position of whatever has the key: {@code x}, {@code pos}, {@code fixed_position_x}. */
        OWN_POSITION,
        /** The position of something that the key names: {@code ball_pos}. */
        NAMED_POSITION,
        /** A component that holds its owner's position: {@code transform}. */
        HOLDER,
        /** A vector that is no position: {@code velocity}. */
        OTHER_VECTOR,
        /** Nothing under it is a live entity: {@code spawn_records}. */
        NOT_IN_WORLD,
        UNKNOWN
    }

    private static final Set<String> POSITION_WORDS = wordSet("p pos position positions loc location origin translation"
            + " coord coords coordinates center centre xy xyz cell tile");
    private static final Set<String> QUALIFIERS =
            wordSet("m fixed fp fix raw world global local current cur grid logic sim 2d 3d");
    private static final Set<String> HOLDERS = wordSet("transform transform2d transform3d xform body rigidbody physics"
            + " rigid movement motion kinematics mobile pose component components");
    private static final Set<String> OTHER_VECTOR_WORDS =
            wordSet("a d s t v vel velocity speed acc accel acceleration force"
                    + " impulse knockback dir direction facing heading forward aim look normal target goal dest destination"
                    + " prev previous last old next start spawn home offset delta size scale extent extents bounds min max"
                    + " rot rotation quat basis stick joystick move gravity wind color colour");
    private static final Set<String> NOT_IN_WORLD_WORDS =
            wordSet("records history input inputs camera cam config settings waypoints buffer"
                    + " changes collider order orders");
    private static final Map<String, Integer> AXES =
            Map.of("x", 0, "y", 1, "z", 2, "xs", 0, "ys", 1, "zs", 2, "col", 0, "row", 1);
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{N}]+|(?<=[\\p{Ll}\\p{N}])(?=\\p{Lu})");

    private static final BoundedCache<String, PositionAttributeNameHint> KNOWN = new BoundedCache<>(20_000);

    private static Set<String> wordSet(String words) {
        return Set.copyOf(wordsOf(words, Pattern.compile(" ")));
    }

    private static List<String> wordsOf(String text, Pattern between) {
        return between.splitAsStream(text)
                .filter(word -> !word.isEmpty())
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
    }

    /** "Player" of the node path "/root/Main/Player". */
    static String lastSegment(String key) {
        return key.endsWith("/") ? key : key.substring(key.lastIndexOf('/') + 1);
    }

    static PositionAttributeNameHint of(String key) {
        return KNOWN.get(key, PositionAttributeNameHint::read);
    }

    private static PositionAttributeNameHint read(String key) {
        List<String> words = wordsOf(lastSegment(key), BETWEEN_WORDS);
        if (words.isEmpty()) {
            return new PositionAttributeNameHint(NO_AXIS, key, key, Meaning.UNKNOWN);
        }
        // A node is an entity whatever its name, be it Body or Center.
        if (key.contains("/")) {
            boolean offStage = words.stream().anyMatch(NOT_IN_WORLD_WORDS::contains);
            return new PositionAttributeNameHint(NO_AXIS, key, key, offStage ? Meaning.NOT_IN_WORLD : Meaning.UNKNOWN);
        }
        if (AXES.containsKey(words.getLast())) {
            return of(words.getLast(), words.subList(0, words.size() - 1));
        }
        if (AXES.containsKey(words.getFirst())) {
            return of(words.getFirst(), words.subList(1, words.size()));
        }
        String word = words.getFirst();
        if (words.size() == 1 && word.matches("[xyz]pos")) {
            return of(word.substring(0, 1), List.of("pos"));
        }
        if (words.size() == 1 && word.matches("(.|pos|loc|vel|.*[0-9])[xyz]") && !POSITION_WORDS.contains(word)) {
            return of(word.substring(word.length() - 1), List.of(word.substring(0, word.length() - 1)));
        }
        return of("", words);
    }

    private static PositionAttributeNameHint of(String axis, List<String> stem) {
        String subject =
                stem.stream().filter(word -> !POSITION_WORDS.contains(word)).collect(Collectors.joining(" "));
        return new PositionAttributeNameHint(
                AXES.getOrDefault(axis, NO_AXIS), String.join(" ", stem), subject, meaningOf(axis, stem));
    }

    private static Meaning meaningOf(String axis, List<String> stem) {
        List<String> words =
                stem.stream().filter(word -> !QUALIFIERS.contains(word)).toList();
        if (words.stream().anyMatch(NOT_IN_WORLD_WORDS::contains)) {
            return Meaning.NOT_IN_WORLD;
        }
        if (words.stream().anyMatch(OTHER_VECTOR_WORDS::contains)) {
            return Meaning.OTHER_VECTOR;
        }
        if (words.isEmpty()) {
            return axis.isEmpty() ? Meaning.UNKNOWN : Meaning.OWN_POSITION;
        }
        if (words.stream().anyMatch(POSITION_WORDS::contains)) {
            return POSITION_WORDS.containsAll(words) ? Meaning.OWN_POSITION : Meaning.NAMED_POSITION;
        }
        return HOLDERS.containsAll(words) ? Meaning.HOLDER : Meaning.UNKNOWN;
    }
}
