package dev.rollscope.adapters.rollscope.parse;

import dev.rollscope.adapters.rollscope.schema.InvalidFieldException;
import dev.rollscope.adapters.rollscope.schema.NativeField;
import dev.rollscope.adapters.rollscope.schema.NativeFieldType;
import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.model.Hash;
import dev.rollscope.model.PassDetails;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Reads a pass's probes, events, zones and snapshot size, which stay on disk until a view asks for them. */
public final class PassDetailsReader {
    private static final NativeFieldType<List<PassDetails.Probe>> PROBES =
            NativeFieldType.listOf("a list of [name, hash] pairs", PassDetailsReader::probe);
    private static final NativeFieldType<List<StructValue>> EVENTS =
            NativeFieldType.listOf("a list of objects", event -> event instanceof StructValue struct ? struct : null);

    private PassDetailsReader() {}

    /** Whether a pass has any details. Those of the wrong JSON type are noted; none is decoded. */
    public static boolean check(NativeRecordFieldLocator scanner, FileProblemReporter problems)
            throws MalformedTextException {
        boolean probes = check(scanner, problems, NativeField.PROBES, '[', PROBES);
        boolean events = check(scanner, problems, NativeField.EVENTS, '[', EVENTS);
        boolean zones = check(scanner, problems, NativeField.ZONES, '{', NativeFieldType.NUMBERS);
        boolean bytes = problems.optionalOrNote(NativeField.BYTES, NativeFieldType.INTEGER)
                .isPresent();
        return probes || events || zones || bytes;
    }

    private static <T> boolean check(
            NativeRecordFieldLocator scanner,
            FileProblemReporter problems,
            NativeField field,
            char opening,
            NativeFieldType<T> shape)
            throws MalformedTextException {
        if (scanner.opensWith(field, opening)) {
            return scanner.json().first(scanner.start(field)) >= 0;
        }
        problems.optionalOrNote(field, shape);
        return false;
    }

    /** Leaves out the fields that {@link #check} has noted. */
    public static PassDetails read(NativeRecordFieldLocator scanner)
            throws MalformedTextException, InvalidFieldException {
        Long bytes = scanner.has(NativeField.BYTES) ? NativeFieldType.integer(scanner.value(NativeField.BYTES)) : null;
        return new PassDetails(
                scanner.opensWith(NativeField.PROBES, '[') ? scanner.required(NativeField.PROBES, PROBES) : List.of(),
                scanner.opensWith(NativeField.EVENTS, '[') ? scanner.required(NativeField.EVENTS, EVENTS) : List.of(),
                scanner.opensWith(NativeField.ZONES, '{')
                        ? scanner.required(NativeField.ZONES, NativeFieldType.NUMBERS)
                        : Map.of(),
                bytes == null ? OptionalLong.empty() : OptionalLong.of(bytes),
                scanner.opensWith(NativeField.PROBES, '['));
    }

    private static PassDetails.@Nullable Probe probe(Value value) {
        if (!(value instanceof Value.Seq pair) || pair.items().size() < 2) {
            return null;
        }
        String name = NativeFieldType.name(pair.items().get(0));
        Hash hash = NativeFieldType.hash(pair.items().get(1));
        return name == null || hash == null ? null : new PassDetails.Probe(name, hash);
    }
}
