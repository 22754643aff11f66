package dev.rollscope.session.discovery;

import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.FormatResemblance;
import dev.rollscope.session.unpack.DetectedFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Files that resemble one format and each other, and so may be the logs of a match. */
final class LookalikeLogGroup {
    static final Comparator<LookalikeLogGroup> BEST_FIRST = Comparator.comparing(LookalikeLogGroup::isComparable)
            .thenComparing(LookalikeLogGroup::weight)
            .thenComparingLong(LookalikeLogGroup::headBytes)
            .reversed();

    /** Bounds the time spent on a tree full of unrelated JSON. */
    private static final int MOST = 256;

    private static final Pattern DIGITS = Pattern.compile("[0-9]+");

    private final List<DetectedFile.Lookalike> members = new ArrayList<>();
    private final Set<String> names = new HashSet<>();

    /** Files past the most families are in none. */
    static List<LookalikeLogGroup> among(List<DetectedFile.Lookalike> files) {
        List<LookalikeLogGroup> families = new ArrayList<>();
        Comparator<DetectedFile.Lookalike> telling = Comparator.comparing(
                        (DetectedFile.Lookalike file) -> file.likeness().strength())
                .thenComparingInt(DetectedFile.Lookalike::headBytes);
        for (DetectedFile.Lookalike file :
                files.stream().sorted(telling.reversed()).toList()) {
            Optional<LookalikeLogGroup> own =
                    families.stream().filter(group -> group.fits(file)).findFirst();
            if (own.isPresent()) {
                own.get().add(file);
            } else if (families.size() < MOST) {
                families.add(new LookalikeLogGroup());
                families.getLast().add(file);
            }
        }
        families.sort(BEST_FIRST);
        return families;
    }

    private void add(DetectedFile.Lookalike file) {
        members.add(file);
        names.add(namePattern(file));
    }

    /** By its name too, since a peer whose file was ruined must not go unmissed. */
    boolean fits(DetectedFile.Lookalike file) {
        return adapter().equals(file.log().adapter())
                && (members.getFirst().likeness().sharesFieldsWith(file.likeness())
                        || names.contains(namePattern(file)));
    }

    private static String namePattern(DetectedFile.Lookalike file) {
        return DIGITS.matcher(file.label().location().getLast()).replaceAll("0");
    }

    List<DetectedFile.Lookalike> members() {
        return members;
    }

    Adapter adapter() {
        return members.getFirst().log().adapter();
    }

    boolean isComparable() {
        return members.size() > 1 || strength() == FormatResemblance.Strength.WHOLE_MATCH;
    }

    FormatResemblance.Strength strength() {
        return members.getFirst().likeness().strength();
    }

    private FormatResemblance.Strength weight() {
        return Collections.min(List.of(strength(), FormatResemblance.Strength.HAS_FRAME_AND_RESULT));
    }

    private long headBytes() {
        return members.stream().mapToLong(DetectedFile.Lookalike::headBytes).sum();
    }
}
