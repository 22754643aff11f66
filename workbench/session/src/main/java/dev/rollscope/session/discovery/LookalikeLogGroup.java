package dev.rollscope.session.discovery;

import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.FormatResemblance;
import dev.rollscope.session.unpack.DetectedFile.Lookalike;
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
    private static final int MAX_GROUPS = 256;

    private static final Pattern DIGITS = Pattern.compile("[0-9]+");

    private final List<Lookalike> members = new ArrayList<>();
    private final Set<String> names = new HashSet<>();

    /** The groups, best first. Once there are {@code MAX_GROUPS}, a file that fits none of them is left out. */
    static List<LookalikeLogGroup> among(List<Lookalike> files) {
        List<LookalikeLogGroup> groups = new ArrayList<>();
        Comparator<Lookalike> byStrength = Comparator.comparing(
                        (Lookalike file) -> file.resemblance().strength())
                .thenComparingInt(Lookalike::headBytes);
        for (Lookalike file : files.stream().sorted(byStrength.reversed()).toList()) {
            Optional<LookalikeLogGroup> own =
                    groups.stream().filter(group -> group.fits(file)).findFirst();
            if (own.isPresent()) {
                own.get().add(file);
            } else if (groups.size() < MAX_GROUPS) {
                groups.add(new LookalikeLogGroup());
                groups.getLast().add(file);
            }
        }
        groups.sort(BEST_FIRST);
        return groups;
    }

    private void add(Lookalike file) {
        members.add(file);
        names.add(namePattern(file));
    }

    /** A similar name is enough, so that a peer whose file is damaged is still noticed. */
    boolean fits(Lookalike file) {
        return adapter().equals(file.log().adapter())
                && (members.getFirst().resemblance().sharesFieldsWith(file.resemblance())
                        || names.contains(namePattern(file)));
    }

    private static String namePattern(Lookalike file) {
        return DIGITS.matcher(file.label().location().getLast()).replaceAll("0");
    }

    List<Lookalike> members() {
        return members;
    }

    Adapter adapter() {
        return members.getFirst().log().adapter();
    }

    boolean isComparable() {
        return members.size() > 1 || strength() == FormatResemblance.Strength.WHOLE_MATCH;
    }

    FormatResemblance.Strength strength() {
        return members.getFirst().resemblance().strength();
    }

    private FormatResemblance.Strength weight() {
        return Collections.min(List.of(strength(), FormatResemblance.Strength.HAS_FRAME_AND_RESULT));
    }

    private long headBytes() {
        return members.stream().mapToLong(Lookalike::headBytes).sum();
    }
}
