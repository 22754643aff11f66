package dev.rollscope.match.story;

import dev.rollscope.analysis.text.Words;
import dev.rollscope.match.world.Who;
import dev.rollscope.model.value.Json;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An event as one pass had it.
 *
 * @param name the game's own, or for a change of state one like "appeared" or "hp fell"
 * @param subject the parties, as logged: with the name, it tells whether two events are versions of one
 * @param details a logged event whole, or the {@code from} and {@code to} of a change
 */
public record Happening(
        Sort sort,
        String name,
        String subject,
        @Nullable Who actor,
        @Nullable Who target,
        Struct details) {
    private static final int LONGEST_VALUE = 24;
    private static final int DIGITS = 4;

    public enum Sort {
        LOGGED,
        APPEARED,
        REMOVED,
        CHANGED
    }

    boolean isVersionOf(Happening other) {
        return name.equals(other.name) && subject.equals(other.subject);
    }

    /** Equal for the same event in two passes, in whatever order its fields were logged. */
    List<String> fingerprint() {
        List<String> fields = new ArrayList<>();
        for (int i = 0; i < details.size(); i++) {
            fields.add(details.key(i) + "=" + Json.text(details.value(i)));
        }
        fields.sort(null);
        fields.addAll(List.of(name, subject));
        return fields;
    }

    /** The player in whose lane it goes. */
    public Optional<String> player() {
        return Optional.ofNullable(actor)
                .map(Who::player)
                .or(() -> Optional.ofNullable(target).map(Who::player));
    }

    public List<Who> parties() {
        return Stream.concat(Stream.ofNullable(actor), Stream.ofNullable(target))
                .toList();
    }

    /** "hit", "hp 100 → 90". */
    public String title() {
        return sort == Sort.CHANGED ? attribute() + " " + fromTo(" → ") : name;
    }

    /** Names the entity too, where the lane is not its own. */
    public String titleInLane(Names names) {
        return sort == Sort.LOGGED || actor == null || actor.avatar() ? title() : names.of(actor) + " " + title();
    }

    /** "ann → bob". */
    public String parties(Names names) {
        String lead = actor == null && target != null ? "→ " : "";
        return parties().stream().map(names::of).collect(Collectors.joining(" → ", lead, ""));
    }

    /** Of a change. Unlike a value, it is never cut short. */
    String attribute() {
        return details.get("attribute") instanceof Value.Text(String path) ? path : "";
    }

    /** The old and the new value of a change, with a word between them. */
    String fromTo(String between) {
        return pair(details.get("from"), between, details.get("to"));
    }

    /** Two values, with as many digits as it takes to tell them apart. */
    static String pair(@Nullable Value one, String between, @Nullable Value other) {
        int enough = Words.digitsToTellApart(DIGITS, digits -> brief(one, digits), digits -> brief(other, digits));
        return brief(one, enough) + between + brief(other, enough);
    }

    String detail(String key) {
        return brief(details.get(key));
    }

    public static String brief(@Nullable Value value) {
        return brief(value, DIGITS);
    }

    private static String brief(@Nullable Value value, int digits) {
        return switch (value) {
            case null -> "nothing";
            case Value.Text(String text) when text.length() <= LONGEST_VALUE -> text;
            case Value.Real(double number)
            when Double.isFinite(number) -> Words.rounded(BigDecimal.valueOf(number), digits);
            default -> Json.brief(value, LONGEST_VALUE);
        };
    }
}
