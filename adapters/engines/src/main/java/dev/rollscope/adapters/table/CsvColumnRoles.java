package dev.rollscope.adapters.table;

import dev.rollscope.adapters.support.FieldRole;
import dev.rollscope.adapters.support.dump.DumpValueNormalizer;
import dev.rollscope.model.adapter.FormatResemblance;
import dev.rollscope.model.value.AttributeMatcher;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.PathPattern;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What each column of a table is for. A position of -1 is a column that it lacks.
 *
 * @param attributes all that have no other role
 * @param localNames those of them that are shown but not compared
 * @param missingNames the columns that it lacks and two other tables have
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

    static FormatResemblance likeness(CsvHeader header, String fileName) {
        List<String> names = header.names();
        CsvColumnRoles alone = of(header, fileName, names, false);
        FormatResemblance.Strength strength;
        if (alone.holdsInputs) {
            strength = FormatResemblance.Strength.COMPANION;
        } else if (alone.peer >= 0 && header.values(alone.peer).size() > 1) {
            strength = FormatResemblance.Strength.WHOLE_MATCH;
        } else {
            strength = alone.hash >= 0 || alone.entity >= 0
                    ? FormatResemblance.Strength.HAS_FRAME_AND_RESULT
                    : FormatResemblance.Strength.HAS_FRAME;
        }
        // Without rows, the header itself may be cut.
        return new FormatResemblance(
                strength,
                names.stream()
                        .map(FieldRole::normalize)
                        .limit(header.sample().isEmpty() ? names.size() - 1 : MAX)
                        .collect(Collectors.toSet()),
                header.sample().isEmpty());
    }

    /**
     * A column "player" says whose input a row is, where nothing speaks of state; which peer wrote the row, where there
     * is one player or only a hash; and otherwise which entity it describes.
     *
     * @param names as all the tables spell them
     * @param hasLike whether another table has much the same columns, as each peer's would
     */
    static CsvColumnRoles of(CsvHeader header, String fileName, List<String> names, boolean hasLike) {
        int hash = FieldRole.HASH.bestIndexIn(names);
        int entity = FieldRole.ENTITY.bestIndexIn(names);
        int peer = FieldRole.PEER.bestIndexIn(names);
        int player = FieldRole.PLAYER.bestIndexIn(names);
        boolean inputs = player >= 0
                && hash < 0
                && entity < 0
                && CsvInputTableDetector.holdsInputs(fileName, names, peer >= 0 || hasLike);
        if (player >= 0 && entity < 0) {
            boolean writes = header.values(player).size() == 1 || (hash >= 0 && names.size() == 3);
            if (!inputs && peer < 0 && writes) {
                peer = player;
            } else {
                entity = player;
            }
        }
        int frame = FieldRole.FRAME.bestIndexIn(names);
        int match = FieldRole.MATCH.bestIndexIn(names);
        int confirmed = confirmedIn(header, names);
        List<Integer> roles = List.of(frame, hash, entity, peer, match, confirmed);
        List<Integer> attributes = IntStream.range(0, names.size())
                .filter(at -> !roles.contains(at) && !names.get(at).isEmpty())
                .boxed()
                .toList();
        Set<String> local = names.stream().filter(FieldRole.CLOCK::matches).collect(Collectors.toSet());
        return new CsvColumnRoles(
                names, frame, hash, entity, peer, match, confirmed, inputs, attributes, local, List.of());
    }

    /** A column of such a name that holds only flags is part of the state. */
    private static int confirmedIn(CsvHeader header, List<String> names) {
        return IntStream.range(0, names.size())
                .filter(at ->
                        CONFIRMED.matcher(FieldRole.normalize(names.get(at))).matches()
                                && header.values(at).stream()
                                        .anyMatch(cell -> CsvNumberStyle.frame(cell).stream()
                                                .anyMatch(frame -> frame < 0 || frame > 1)))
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

    /** The attributes that no other table has, and that the user has not ruled out. */
    List<String> unshared(List<PathPattern> ignored) {
        AttributeMatcher top = AttributeMatcher.of(ignored);
        AttributeMatcher row = entity < 0 ? top : top.key(ENTITIES).anyElement();
        return localNames.stream()
                .filter(name -> !FieldRole.CLOCK.matches(name) && !row.key(name).covered())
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
        AttributeMatcher top = AttributeMatcher.of(
                Stream.concat(localPaths().stream(), ignored.stream()).toList());
        AttributeMatcher row = entity < 0 ? top : top.key(ENTITIES).anyElement();
        return attributes.stream()
                .filter(at -> holdsInputs || !row.key(names.get(at)).covered())
                .sorted(Comparator.comparing(names::get))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    /** A cell without the space around it; empty for a column that the table lacks. */
    static String cell(List<String> row, int column) {
        return column < 0 || column >= row.size() ? "" : trimCell(row.get(column));
    }

    /** After a space, as in {@code 1, "idle"}, quotes are part of the cell by the standard, but not by intent. */
    static String trimCell(String cell) {
        String text = cell.strip();
        boolean quoted =
                text.length() < cell.length() && text.length() > 1 && text.startsWith("\"") && text.endsWith("\"");
        return DumpValueNormalizer.normalize(quoted ? text.substring(1, text.length() - 1) : text);
    }
}
