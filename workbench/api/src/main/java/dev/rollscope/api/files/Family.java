package dev.rollscope.api.files;

import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.Likeness;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Files that resemble one format and each other, and so may be the logs of a match. */
final class Family {
    static final Comparator<Family> BEST_FIRST = Comparator.comparing(Family::isComparable)
            .thenComparing(Family::weight)
            .thenComparingLong(Family::headBytes)
            .reversed();

    /** Bounds the time spent on a tree full of unrelated JSON. */
    private static final int MOST = 256;

    private static final Pattern DIGITS = Pattern.compile("[0-9]+");

    private final List<Found.Likely> members = new ArrayList<>();
    private final Set<String> names = new HashSet<>();

    /** Files past the most families are in none. */
    static List<Family> among(List<Found.Likely> files) {
        List<Family> families = new ArrayList<>();
        Comparator<Found.Likely> telling = Comparator.comparing(
                        (Found.Likely file) -> file.likeness().strength())
                .thenComparingInt(Found.Likely::headBytes);
        for (Found.Likely file : files.stream().sorted(telling.reversed()).toList()) {
            Optional<Family> own =
                    families.stream().filter(family -> family.fits(file)).findFirst();
            if (own.isPresent()) {
                own.get().add(file);
            } else if (families.size() < MOST) {
                families.add(new Family());
                families.getLast().add(file);
            }
        }
        families.sort(BEST_FIRST);
        return families;
    }

    private void add(Found.Likely file) {
        members.add(file);
        names.add(namePattern(file));
    }

    /** By its name too, since a peer whose file was ruined must not go unmissed. */
    boolean fits(Found.Likely file) {
        return adapter().equals(file.log().adapter())
                && (members.getFirst().likeness().isLike(file.likeness()) || names.contains(namePattern(file)));
    }

    private static String namePattern(Found.Likely file) {
        return DIGITS.matcher(file.label().location().getLast()).replaceAll("0");
    }

    List<Found.Likely> members() {
        return members;
    }

    Adapter adapter() {
        return members.getFirst().log().adapter();
    }

    boolean isComparable() {
        return members.size() > 1 || strength() == Likeness.Strength.WHOLE_MATCH;
    }

    Likeness.Strength strength() {
        return members.getFirst().likeness().strength();
    }

    private Likeness.Strength weight() {
        return Collections.min(List.of(strength(), Likeness.Strength.CLEAR));
    }

    private long headBytes() {
        return members.stream().mapToLong(Found.Likely::headBytes).sum();
    }
}
