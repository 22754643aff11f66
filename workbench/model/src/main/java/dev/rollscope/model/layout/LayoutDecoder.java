package dev.rollscope.model.layout;

import static java.util.Objects.requireNonNull;

import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.BytesValue;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.PathStep;
import dev.rollscope.model.value.StateSizeLimit;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decodes one byte array by a layout. Its memory use is bounded, whatever counts the bytes contain. */
final class LayoutDecoder {
    private static final int MAX_DEPTH = 200;
    private static final int MAX_VARINT_BYTES = 10;

    private record EarlierField(String name, Value value) {}

    private final Map<String, SnapshotFieldType> types;
    private final Set<String> referencedFields;
    private final byte[] bytes;
    private final List<PathStep> path = new ArrayList<>();

    /** The referenced fields of the structs being decoded, innermost last. */
    private final List<EarlierField> earlier = new ArrayList<>();

    /** The raw integers behind enum names, flags and fixed point. */
    private final IdentityHashMap<Value, BigInteger> stored = new IdentityHashMap<>();

    private final StateSizeLimit sizeLimit = new StateSizeLimit();

    private StructValue.@Nullable Builder topFields;
    private int at;
    private int depth;
    private int afterTopField;

    /** Duplicate field names can only come from a switch case, so they are not checked before one. */
    private boolean metVariant;

    private boolean ranOut;

    /** The bytes do not match their layout. */
    static final class MisfitException extends Exception {
        MisfitException(String message) {
            super(message, null, false, false);
        }
    }

    /** {@code referencedFields} are those that a count, a condition or a switch depends on. */
    LayoutDecoder(Map<String, SnapshotFieldType> types, Set<String> referencedFields, byte[] bytes) {
        this.types = types;
        this.referencedFields = referencedFields;
        this.bytes = bytes;
    }

    int position() {
        return at;
    }

    /** Decodes a whole snapshot. Where the layout stops fitting, the top-level fields before that are kept. */
    SnapshotLayout.Decoded snapshot(SnapshotFieldType state) {
        try {
            StructValue fields = asStruct(read(state));
            // Zeros after the last field are the unused part of a buffer.
            return IntStream.range(at, bytes.length).allMatch(index -> bytes[index] == 0)
                    ? new SnapshotLayout.Decoded(fields, Optional.empty(), false, false)
                    : partly(fields.toBuilder(), at, "it ends at byte " + at + " of " + bytes.length);
        } catch (MisfitException misfit) {
            String cause = String.valueOf(misfit.getMessage());
            return sizeLimit.tryAdd(0, false)
                    ? partly(topFields == null ? StructValue.builder() : topFields, afterTopField, cause)
                    : new SnapshotLayout.Decoded(StructValue.EMPTY, Optional.of(cause), false, true);
        }
    }

    private SnapshotLayout.Decoded partly(StructValue.Builder fields, int end, String cause) {
        String why = "the layout does not fit: " + cause;
        fields.put(unusedKey(fields, "blob"), new BytesValue(Arrays.copyOfRange(bytes, end, bytes.length), end));
        fields.putLocal(unusedKey(fields, "misfit"), new Value.Text(why));
        return new SnapshotLayout.Decoded(fields.build(), Optional.of(why), ranOut, false);
    }

    private static String unusedKey(StructValue.Builder fields, String key) {
        return fields.has(key) ? unusedKey(fields, "$" + key) : key;
    }

    Value read(SnapshotFieldType type) throws MisfitException {
        count(1, type instanceof SnapshotFieldType.Fields);
        return decode(type);
    }

    private Value decode(SnapshotFieldType type) throws MisfitException {
        if (++depth > MAX_DEPTH) {
            throw misfit("is past the limit of " + MAX_DEPTH + " levels");
        }
        Value value = switch (type) {
            case SnapshotFieldType.FixedInt _, SnapshotFieldType.Varint _ -> {
                long bits = integer(type);
                yield bits >= 0 || isSigned(type)
                        ? Value.Int.of(bits)
                        : SnapshotIntegerFormatter.plain(exact(bits, type));
            }
            case SnapshotFieldType.Displayed(SnapshotFieldType integer, SnapshotIntegerFormatter display) ->
                display(exact(integer(integer), integer), display);
            case SnapshotFieldType.Floating(int size, ByteOrder order) -> {
                long bits = bits(size, order);
                yield new Value.Real(
                        size == Float.BYTES ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits));
            }
            case SnapshotFieldType.Bool _ -> flag(bytes[take(1)]);
            case SnapshotFieldType.Text(SnapshotFieldType.Count length) ->
                text(readBytes(length), length instanceof SnapshotFieldType.Fixed);
            case SnapshotFieldType.Raw(SnapshotFieldType.Count length) -> new BytesValue(readBytes(length));
            case SnapshotFieldType.Repeated list -> list(list);
            case SnapshotFieldType.Fields(List<SnapshotFieldType.Member> members) -> struct(members);
            case SnapshotFieldType.Named(String name) -> read(requireNonNull(types.get(name)));
        };
        depth--;
        return value;
    }

    private void count(int values, boolean entity) throws MisfitException {
        if (!sizeLimit.tryAdd(values, entity)) {
            throw misfit(sizeLimit.exceededMessage());
        }
    }

    private Value display(BigInteger number, SnapshotIntegerFormatter integerDisplay) throws MisfitException {
        Value value = integerDisplay.show(number);
        count(value instanceof StructValue flags ? flags.size() : 0, false);
        if (!referencedFields.isEmpty()) {
            stored.put(value, number);
        }
        return value;
    }

    private Value asStored(Value value) {
        BigInteger number = stored.get(value);
        return number == null ? value : SnapshotIntegerFormatter.plain(number);
    }

    private static Value flag(byte bits) {
        return bits == 0 || bits == 1 ? Value.of(bits == 1) : new Value.Int(Byte.toUnsignedInt(bits));
    }

    /** A fixed-size buffer ends at its first zero byte, since C leaves garbage after that. */
    private static Value text(byte[] run, boolean buffer) {
        int length = 0;
        while (length < run.length && !(buffer && run[length] == 0)) {
            length++;
        }
        try {
            ByteBuffer text = ByteBuffer.wrap(run, 0, length);
            return new Value.Text(
                    StandardCharsets.UTF_8.newDecoder().decode(text).toString());
        } catch (CharacterCodingException _) {
            return new BytesValue(Arrays.copyOf(run, length));
        }
    }

    private Value list(SnapshotFieldType.Repeated list) throws MisfitException {
        boolean toEnd = list.count() instanceof SnapshotFieldType.ToEnd;
        int count = count(list.count());
        List<Value> items = new ArrayList<>();
        while (toEnd ? at < bytes.length : items.size() < count) {
            path.add(new PathStep.Index(items.size()));
            items.add(read(list.element()));
            path.removeLast();
        }
        return new Value.Seq(Collections.unmodifiableList(items), list.alignment());
    }

    private Value struct(List<SnapshotFieldType.Member> members) throws MisfitException {
        StructValue.Builder struct = StructValue.builder();
        topFields = topFields == null && path.isEmpty() ? struct : topFields;
        int outer = earlier.size();
        for (SnapshotFieldType.Member member : members) {
            member(member, struct);
            afterTopField = path.isEmpty() ? at : afterTopField;
        }
        while (earlier.size() > outer) {
            earlier.removeLast();
        }
        return struct.build();
    }

    private void member(SnapshotFieldType.Member member, StructValue.Builder struct) throws MisfitException {
        switch (member) {
            case SnapshotFieldType.Padding(int count) -> take(count);
            case SnapshotFieldType.Align(int multiple) -> take(Math.floorMod(-at, multiple));
            case SnapshotFieldType.Variant variant -> variant(variant, struct);
            case SnapshotFieldType.Field field -> {
                path.add(new PathStep.Key(field.name()));
                AttributePath condition = field.condition();
                if ((condition == null || isSet(asStored(earlier(condition))))
                        && (!field.optional() || bytes[take(1)] != 0)) {
                    keep(field.name(), read(field.type()), struct);
                }
                path.removeLast();
            }
        }
    }

    private void keep(String name, Value value, StructValue.Builder struct) throws MisfitException {
        if (metVariant && struct.has(name)) {
            throw misfit("has two fields called " + name);
        }
        struct.put(name, value);
        if (referencedFields.contains(name)) {
            earlier.add(new EarlierField(name, value));
        }
    }

    private static boolean isSet(Value value) {
        return !value.equals(Value.FALSE) && !value.equals(new Value.Int(0));
    }

    private void variant(SnapshotFieldType.Variant variant, StructValue.Builder into) throws MisfitException {
        metVariant = true;
        Value tag = earlier(variant.tag());
        String name = tag instanceof Value.Text(String text) ? text : JsonPrinter.text(tag);
        SnapshotFieldType chosen = Stream.of(name, JsonPrinter.text(asStored(tag)), "default")
                .flatMap(key -> Stream.ofNullable(variant.cases().get(key)))
                .findFirst()
                .orElseThrow(() -> misfit("has no case for " + variant.tag() + " " + JsonPrinter.brief(tag, 40)));
        int before = afterTopField;
        // A case's fields are merged into the enclosing struct, so it does not count as an entity.
        count(1, false);
        StructValue fields = asStruct(decode(chosen));
        afterTopField = before;
        for (int index = 0; index < fields.size(); index++) {
            keep(fields.key(index), fields.value(index), into);
        }
    }

    private static StructValue asStruct(Value value) {
        return value instanceof StructValue struct
                ? struct
                : StructValue.builder().put("value", value).build();
    }

    /** A field of this struct or of one around it. */
    private Value earlier(AttributePath field) throws MisfitException {
        List<PathStep> steps = field.steps();
        for (EarlierField candidate : earlier.reversed()) {
            Value value = candidate.name.equals(steps.getFirst().label())
                    ? new AttributePath(steps.subList(1, steps.size())).in(candidate.value)
                    : null;
            if (value != null) {
                return value;
            }
        }
        throw misfit("depends on " + field + ", which is no earlier field");
    }

    private byte[] readBytes(SnapshotFieldType.Count length) throws MisfitException {
        int count = count(length);
        int from = take(count);
        return Arrays.copyOfRange(bytes, from, from + count);
    }

    private int count(SnapshotFieldType.Count count) throws MisfitException {
        Value number = switch (count) {
            case SnapshotFieldType.Fixed(int fixed) -> new Value.Int(fixed);
            case SnapshotFieldType.ToEnd _ -> new Value.Int((long) bytes.length - at);
            case SnapshotFieldType.Prefixed(SnapshotFieldType integer) -> read(integer);
            case SnapshotFieldType.FromField(AttributePath field) -> asStored(earlier(field));
        };
        if (number instanceof Value.Int(long value) && value >= 0 && value <= Integer.MAX_VALUE) {
            return (int) value;
        }
        throw misfit("has a count of " + JsonPrinter.brief(number, 40));
    }

    /** An unsigned 64-bit value with its top bit set comes back negative. */
    private long integer(SnapshotFieldType type) throws MisfitException {
        if (type instanceof SnapshotFieldType.FixedInt(int size, boolean signed, ByteOrder order)) {
            int unused = Long.SIZE - size * Byte.SIZE;
            long bits = bits(size, order);
            return signed ? bits << unused >> unused : bits;
        }
        long bits = varint();
        return isSigned(type) ? (bits >>> 1) ^ -(bits & 1) : bits;
    }

    private static boolean isSigned(SnapshotFieldType integer) {
        return integer instanceof SnapshotFieldType.FixedInt fixedInt
                ? fixedInt.signed()
                : ((SnapshotFieldType.Varint) integer).zigzag();
    }

    private static BigInteger exact(long bits, SnapshotFieldType integer) {
        return bits >= 0 || isSigned(integer) ? BigInteger.valueOf(bits) : new BigInteger(Long.toUnsignedString(bits));
    }

    private long varint() throws MisfitException {
        long bits = 0;
        for (int index = 0; index < MAX_VARINT_BYTES; index++) {
            byte next = bytes[take(1)];
            bits |= (next & 0x7FL) << (7 * index);
            if (next >= 0 && (index < MAX_VARINT_BYTES - 1 || next <= 1)) {
                return bits;
            }
        }
        throw misfit("is a varint of more than 64 bits");
    }

    private long bits(int size, ByteOrder order) throws MisfitException {
        int from = take(size);
        long bits = 0;
        for (int index = 0; index < size; index++) {
            int next = order.equals(ByteOrder.BIG_ENDIAN) ? from + index : from + size - 1 - index;
            bits = bits << Byte.SIZE | Byte.toUnsignedLong(bytes[next]);
        }
        return bits;
    }

    /** Moves past some bytes, and returns where they start. */
    private int take(int count) throws MisfitException {
        if (count > bytes.length - at) {
            ranOut = true;
            throw misfit("runs past the end, which is at byte " + bytes.length);
        }
        at += count;
        return at - count;
    }

    private MisfitException misfit(String cause) {
        Value name = new Value.Text(new AttributePath(path).toString());
        String what = path.isEmpty() ? "the state" : JsonPrinter.brief(name, 120);
        return new MisfitException(what + " at byte " + at + " " + cause);
    }
}
