package dev.rollscope.plugins.match.events;

import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.match.entities.EntityIdentity;
import dev.rollscope.plugins.match.scene.EntityDisplayNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An event in one pass: logged by the game, or detected as a change of state.
 *
 * @param name the game's own, or one like "appeared" or "hp fell"
 * @param subject the participants' ids as logged. Events with the same name and subject are versions of one event.
 * @param details the whole logged event, or the {@code attribute}, {@code from} and {@code to} of a change
 */
public record GameEvent(
        Source source,
        String name,
        String subject,
        @Nullable EntityIdentity actor,
        @Nullable EntityIdentity target,
        StructValue details) {
    private static final int MAX_VALUE_LENGTH = 24;
    private static final int DIGITS = 4;

    public enum Source {
        LOGGED,
        APPEARED,
        REMOVED,
        CHANGED
    }

    public boolean isVersionOf(GameEvent other) {
        return name.equals(other.name) && subject.equals(other.subject);
    }

    /** Equal for the same event in two passes, in whatever order its fields were logged. */
    List<String> identityKey() {
        List<String> fields = new ArrayList<>();
        for (int i = 0; i < details.size(); i++) {
            fields.add(details.key(i) + "=" + JsonPrinter.text(details.value(i)));
        }
        fields.sort(null);
        fields.addAll(List.of(name, subject));
        return fields;
    }

    /** The player on whose track it is shown. */
    public Optional<String> player() {
        return Optional.ofNullable(actor)
                .map(EntityIdentity::player)
                .or(() -> Optional.ofNullable(target).map(EntityIdentity::player));
    }

    public List<EntityIdentity> participants() {
        return Stream.concat(Stream.ofNullable(actor), Stream.ofNullable(target))
                .toList();
    }

    /** "hit", "hp 100 → 90". */
    public String title() {
        return source == Source.CHANGED ? attribute() + " " + fromTo(" → ") : name;
    }

    /** The title, with the entity's name unless that is the track's player. */
    public String titleInLane(EntityDisplayNames names) {
        return source == Source.LOGGED || actor == null || actor.avatar() ? title() : names.of(actor) + " " + title();
    }

    /** "ann → bob". */
    public String participants(EntityDisplayNames names) {
        String lead = actor == null && target != null ? "→ " : "";
        return participants().stream().map(names::of).collect(Collectors.joining(" → ", lead, ""));
    }

    /** The attribute that changed, in full. */
    public String attribute() {
        return details.get("attribute") instanceof Value.Text(String path) ? path : "";
    }

    /** The old and the new value of a change, with a word between them. */
    public String fromTo(String between) {
        return pair(details.get("from"), between, details.get("to"));
    }

    /** Two values, with as many digits as it takes to tell them apart. */
    public static String pair(@Nullable Value one, String between, @Nullable Value other) {
        int enough =
                NumberFormatter.digitsToTellApart(DIGITS, digits -> brief(one, digits), digits -> brief(other, digits));
        return brief(one, enough) + between + brief(other, enough);
    }

    public static String brief(@Nullable Value value) {
        return brief(value, DIGITS);
    }

    private static String brief(@Nullable Value value, int digits) {
        return switch (value) {
            case null -> "nothing";
            case Value.Text(String text) when text.length() <= MAX_VALUE_LENGTH -> text;
            case Value.Real(double number) when Double.isFinite(number) -> NumberFormatter.significant(number, digits);
            default -> JsonPrinter.brief(value, MAX_VALUE_LENGTH);
        };
    }
}
