package dev.rollscope.adapters.rollscope.schema;

import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The kinds of record, and the fields that each may have. */
public enum NativeRecordType {
    PASS("frame inputs predicted confirmed hash checksum partialHash shed state patch blob probes events t us zones"
            + " bytes stateDelta"),
    HEADER("version match peer role players tickRate ringSize inputRingSize inputDelay floatBits partialInputs lists"
            + " unread names meta local rng attributes teams layout commands"),
    INPUT("frame player value t"),
    RESTORE("frame shed source state blob stateDelta hash t us"),
    SNAPSHOT("frame shed state blob stateDelta pass probes"),
    GAP("count"),
    PACKET("t dir peer bytes channel seq frames fate"),
    SYNC("frame t op path value peer batch full bytes owner"),
    METRIC("t frame values"),
    MARK("t frame name data"),
    END("");

    private static final Map<String, NativeRecordType> BY_NAME = Stream.of(values())
            .filter(type -> type != PASS)
            .collect(Collectors.toMap(type -> type.name().toLowerCase(Locale.ROOT), type -> type));

    @SuppressWarnings("ImmutableEnumChecker") // Never changed, and never handed out.
    private final Set<NativeField> fields;

    NativeRecordType(String keys) {
        fields = NativeField.withKeys("type # " + keys);
    }

    /** Null for a type that this version does not know. A pass is the record without one. */
    public static @Nullable NativeRecordType named(@Nullable String type) {
        return type == null ? PASS : BY_NAME.get(type);
    }

    public boolean hasAll(Set<NativeField> some) {
        return fields.containsAll(some);
    }

    public boolean has(NativeField field) {
        return fields.contains(field);
    }
}
