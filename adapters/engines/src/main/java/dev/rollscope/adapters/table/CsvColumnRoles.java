package dev.rollscope.adapters.table;

import dev.rollscope.adapters.support.ColumnOrKeyRole;
import dev.rollscope.adapters.support.dump.DumpValueNormalizer;
import dev.rollscope.model.adapter.FormatDetectionScore;
import dev.rollscope.model.adapter.FormatDetectionScore.Strength;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.AttributePathPatternMatcher;
import dev.rollscope.model.value.PathPattern;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What each column of a table is for. An index is -1 if the table has no such column.
 *
 * @param attributes the columns that have no other role
 * @param localNames the attributes that are shown but not compared
 * @param missingNames the columns that this table lacks and at least two others have
 */
record CsvColumnRoles(
        List<String> names,
        int frame,
        int hash,
        int entity,
        int peer,
        int match,
        int confirmed,
        boolean holdsInputs,
        List<Integer> attributes,
        Set<String> localNames,
        List<String> missingNames) {
    static final int MAX = 2_000;
    static final String ENTITIES = "entities";
    private static final Pattern CONFIRMED = Pattern.compile("(?:last)?confirmed(?:frame|tick)?");

    // Words in the names of files and columns that tell a table of inputs from one of state.
    private static final Pattern WORD_BREAK = Pattern.compile("[^\\p{L}]+|(?<=\\p{Ll})(?=\\p{Lu})");
    private static final Pattern INPUT = Pattern.compile(".*(?:input|button|输入).*|commands?|cmds?");
    private static final Pattern CONTROL =
            Pattern.compile(".*stick.*|axis|axes|trigger|dpad|keys?|btns?|mouse|pressed");
    private static final Pattern STATE = Pattern.compile(
            "states?|hp|health|pos[xyz]?|position|vel[xyz]?|velocity|score|ammo|lives|stocks|rng|seed|状态");

    static FormatDetectionScore resemblance(CsvHeader header, String fileName) {
        List<String> names = header.names();
        CsvColumnRoles alone = of(header, fileName, names, false);
        Strength strength;
        if (alone.holdsInputs) {
            strength = Strength.COMPANION;
        } else if (alone.peer >= 0 && header.values(alone.peer).size() > 1) {
            strength = Strength.WHOLE_MATCH;
        } else {
            strength = alone.hash >= 0 || alone.entity >= 0 ? Strength.HAS_FRAME_AND_RESULT : Strength.HAS_FRAME;
        }
        // Without rows, the header itself may be cut short, so its last name is left out.
        boolean partial = header.sample().isEmpty();
        Stream<String> keys = names.stream().map(ColumnOrKeyRole::normalize).limit(partial ? names.size() - 1 : MAX);
        return new FormatDetectionScore(strength, keys.collect(Collectors.toSet()), partial);
    }

    /**
     * A column "player" has one of three roles. In a table of inputs it says whose input the row is. If it has one
     * value, or the only other columns are the frame and a hash, it names the peer. Otherwise it names an entity.
     *
     * @param names spelled the same way in all the tables
     * @param hasSimilar whether another table has mostly the same columns, as another peer's would
     */
    static CsvColumnRoles of(CsvHeader header, String fileName, List<String> names, boolean hasSimilar) {
        int hash = ColumnOrKeyRole.HASH.bestIndexIn(names);
        int entity = ColumnOrKeyRole.ENTITY.bestIndexIn(names);
        int peer = ColumnOrKeyRole.PEER.bestIndexIn(names);
        int player = ColumnOrKeyRole.PLAYER.bestIndexIn(names);
        boolean inputs =
                player >= 0 && hash < 0 && entity < 0 && looksLikeInputs(fileName, names, peer >= 0 || hasSimilar);
        if (player >= 0 && entity < 0) {
            boolean namesPeer = header.values(player).size() == 1 || (hash >= 0 && names.size() == 3);
            if (!inputs && peer < 0 && namesPeer) {
                peer = player;
            } else {
                entity = player;
            }
        }
        int frame = ColumnOrKeyRole.FRAME.bestIndexIn(names);
        int match = ColumnOrKeyRole.MATCH.bestIndexIn(names);
        int confirmed = confirmedIn(header, names);
        List<Integer> roles = List.of(frame, hash, entity, peer, match, confirmed);
        List<Integer> attributes = IntStream.range(0, names.size())
                .filter(at -> !roles.contains(at) && !names.get(at).isEmpty())
                .boxed()
                .toList();
        Set<String> local =
                names.stream().filter(ColumnOrKeyRole.CLOCK::matches).collect(Collectors.toSet());
        return new CsvColumnRoles(
                names, frame, hash, entity, peer, match, confirmed, inputs, attributes, local, List.of());
    }

    /**
     * If each peer has such a table, it is state unless every column looks like input. That is the safer mistake:
     * inputs taken for state only change the path of a difference.
     */
    private static boolean looksLikeInputs(String fileName, List<String> names, boolean onePerPeer) {
        if (hasWord(fileName, INPUT) && !hasWord(fileName, STATE)) {
            return true;
        }
        List<String> attributes = names.stream()
                .filter(name -> !name.isEmpty() && ColumnOrKeyRole.of(name) == null)
                .toList();
        Predicate<String> isInput = name -> hasWord(name, INPUT) || hasWord(name, CONTROL);
        return onePerPeer
                ? !attributes.isEmpty() && attributes.stream().allMatch(isInput)
                : attributes.stream().allMatch(isInput.or(name -> !hasWord(name, STATE)));
    }

    private static boolean hasWord(String name, Pattern words) {
        return WORD_BREAK
                .splitAsStream(name)
                .map(word -> word.toLowerCase(Locale.ROOT))
                .anyMatch(words.asMatchPredicate());
    }

    /** The column of confirmed frames. One that holds only 0 and 1 is a flag, and part of the state. */
    private static int confirmedIn(CsvHeader header, List<String> names) {
        return IntStream.range(0, names.size())
                .filter(at -> CONFIRMED.asMatchPredicate().test(ColumnOrKeyRole.normalize(names.get(at))))
                .filter(at -> header.values(at).stream()
                        .mapToLong(cell -> CsvNumberStyle.frame(cell).orElse(0))
                        .anyMatch(frame -> frame < 0 || frame > 1))
                .findFirst()
                .orElse(-1);
    }

    List<String> attributeNames() {
        return attributes.stream().map(names::get).toList();
    }

    CsvColumnRoles withUnshared(Collection<String> onlyHere, List<String> lacking) {
        Set<String> local = new TreeSet<>(localNames);
        local.addAll(onlyHere);
        return new CsvColumnRoles(
                names, frame, hash, entity, peer, match, confirmed, holdsInputs, attributes, local, lacking);
    }

    /** The attributes that no other table has, unless an ignore rule covers them. */
    List<String> unshared(List<PathPattern> ignored) {
        AttributePathPatternMatcher row = rowMatcher(ignored);
        return localNames.stream()
                .filter(name ->
                        !ColumnOrKeyRole.CLOCK.matches(name) && !row.key(name).covered())
                .sorted()
                .toList();
    }

    List<PathPattern> localPaths() {
        return localNames.stream()
                .sorted()
                .map(name -> AttributePath.ROOT.key(name).toString())
                .map(step -> PathPattern.parse(entity < 0 ? step : (step.startsWith("[") ? "**" : "**.") + step))
                .toList();
    }

    /** The attributes whose difference may be a desync. */
    int[] compared(List<PathPattern> ignored) {
        AttributePathPatternMatcher row = rowMatcher(
                Stream.concat(localPaths().stream(), ignored.stream()).toList());
        return attributes.stream()
                .filter(at -> holdsInputs || !row.key(names.get(at)).covered())
                .sorted(Comparator.comparing(names::get))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    private AttributePathPatternMatcher rowMatcher(List<PathPattern> patterns) {
        AttributePathPatternMatcher top = AttributePathPatternMatcher.of(patterns);
        return entity < 0 ? top : top.key(ENTITIES).anyElement();
    }

    /** A cell without the space around it; empty for a column that the table lacks. */
    static String cell(List<String> row, int column) {
        return column < 0 || column >= row.size() ? "" : trimCell(row.get(column));
    }

    /** Also removes quotes that follow a space, as in {@code 1, "idle"}, which the CSV standard would keep. */
    static String trimCell(String cell) {
        String text = cell.strip();
        boolean quoted =
                text.length() < cell.length() && text.length() > 1 && text.startsWith("\"") && text.endsWith("\"");
        return DumpValueNormalizer.normalize(quoted ? text.substring(1, text.length() - 1) : text);
    }
}
