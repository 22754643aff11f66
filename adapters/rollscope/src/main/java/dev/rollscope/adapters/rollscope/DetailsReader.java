package dev.rollscope.adapters.rollscope;

import dev.rollscope.adapters.support.MalformedException;
import dev.rollscope.model.Hash;
import dev.rollscope.model.PassDetails;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The parts of a pass that stay on disk until a view asks for them. */
final class DetailsReader {
    private static final Shape<List<PassDetails.Probe>> PROBES =
            Shape.listOf("a list of [name, hash] pairs", DetailsReader::probe);
    private static final Shape<List<Struct>> EVENTS =
            Shape.listOf("a list of objects", event -> event instanceof Struct struct ? struct : null);

    private DetailsReader() {}

    /** Whether a pass has any details. Without decoding them, it notes those that are of the wrong type altogether. */
    static boolean survey(Members members, FileProblems problems) throws MalformedException {
        boolean probes = survey(members, problems, Field.PROBES, '[', PROBES);
        boolean events = survey(members, problems, Field.EVENTS, '[', EVENTS);
        boolean zones = survey(members, problems, Field.ZONES, '{', Shape.NUMBERS);
        return problems.dispensable(members, Field.BYTES, Shape.INTEGER).isPresent() || probes || events || zones;
    }

    private static <T> boolean survey(Members members, FileProblems problems, Field field, char opening, Shape<T> shape)
            throws MalformedException {
        if (members.opensWith(field, opening)) {
            return members.json().first(members.start(field)) >= 0;
        }
        problems.dispensable(members, field, shape);
        return false;
    }

    /** Leaves out what the survey has noted. */
    static PassDetails read(Members members) throws MalformedException, WrongFieldException {
        Long bytes = members.has(Field.BYTES) ? Shape.integer(members.value(Field.BYTES)) : null;
        return new PassDetails(
                members.opensWith(Field.PROBES, '[') ? members.required(Field.PROBES, PROBES) : List.of(),
                members.opensWith(Field.EVENTS, '[') ? members.required(Field.EVENTS, EVENTS) : List.of(),
                members.opensWith(Field.ZONES, '{') ? members.required(Field.ZONES, Shape.NUMBERS) : Map.of(),
                bytes == null ? OptionalLong.empty() : OptionalLong.of(bytes));
    }

    private static PassDetails.@Nullable Probe probe(Value value) {
        if (!(value instanceof Value.Seq pair) || pair.items().size() < 2) {
            return null;
        }
        String name = Shape.name(pair.items().get(0));
        Hash hash = Shape.hash(pair.items().get(1));
        return name == null || hash == null ? null : new PassDetails.Probe(name, hash);
    }
}
