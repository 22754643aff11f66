package dev.rollscope.model.layout;

import static java.util.Objects.requireNonNull;

import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Bytes;
import dev.rollscope.model.value.Json;
import dev.rollscope.model.value.Quota;
import dev.rollscope.model.value.Step;
import dev.rollscope.model.value.Struct;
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
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One reading of some bytes by a layout. No count in them can make it take more than a fixed amount of memory. */
final class Decoding {
    private static final int MAX_DEPTH = 200;
    private static final int MAX_VARINT_BYTES = 10;

    private record Earlier(String name, Value value) {}

    private final Map<String, Type> types;
    private final Set<String> consulted;
    private final byte[] bytes;
    private final List<Step> path = new ArrayList<>();

    /** The consulted fields of the open structs, innermost last. */
    private final List<Earlier> earlier = new ArrayList<>();

    /** The integers behind names, flags and fixed point. */
    private final IdentityHashMap<Value, BigInteger> stored = new IdentityHashMap<>();

    private final Quota quota = new Quota();

    private Struct.@Nullable Builder top;
    private int at;
    private int depth;
    private int afterTopField;

    /** Only a case can bring a second field of one name. */
    private boolean metVariant;

    /** {@code consulted} names the fields on which a count, a condition or a case depends. */
    Decoding(Map<String, Type> types, Set<String> consulted, byte[] bytes) {
        this.types = types;
        this.consulted = consulted;
        this.bytes = bytes;
    }

    int position() {
        return at;
    }

    /** After a misfit: the top-level fields that were read whole. */
    Struct.Builder wholeFields() {
        return top == null ? Struct.builder() : top;
    }

    boolean isPastQuota() {
        return !quota.admits(0, false);
    }

    /** Where those fields end. */
    int endOfWholeFields() {
        return afterTopField;
    }

    Value read(Type type) throws Misfit {
        count(1, type instanceof Type.Fields);
        return decode(type);
    }

    private Value decode(Type type) throws Misfit {
        if (++depth > MAX_DEPTH) {
            throw misfit("is past the limit of " + MAX_DEPTH + " levels");
        }
        Value value = switch (type) {
            case Type.Whole _, Type.Varint _ -> {
                long bits = integer(type);
                yield bits >= 0 || isSigned(type) ? Value.Int.of(bits) : Meaning.plain(exact(bits, type));
            }
            case Type.Shown(Type integer, Meaning meaning) -> shown(exact(integer(integer), integer), meaning);
            case Type.Floating(int size, ByteOrder order) ->
                new Value.Real(
                        size == Float.BYTES
                                ? Float.intBitsToFloat((int) bits(size, order))
                                : Double.longBitsToDouble(bits(size, order)));
            case Type.Bool _ -> flag(bytes[take(1)]);
            case Type.Text(Type.Count length) -> text(run(length), length instanceof Type.Fixed);
            case Type.Raw(Type.Count length) -> new Bytes(run(length));
            case Type.Repeated list -> list(list);
            case Type.Fields(List<Type.Member> members) -> struct(members);
            case Type.Named(String name) -> read(requireNonNull(types.get(name)));
        };
        depth--;
        return value;
    }

    private void count(int values, boolean entity) throws Misfit {
        if (!quota.admits(values, entity)) {
            throw misfit(quota.refusal());
        }
    }

    private Value shown(BigInteger number, Meaning meaning) throws Misfit {
        Value value = meaning.show(number);
        count(value instanceof Struct flags ? flags.size() : 0, false);
        if (!consulted.isEmpty()) {
            stored.put(value, number);
        }
        return value;
    }

    private Value asStored(Value value) {
        BigInteger number = stored.get(value);
        return number == null ? value : Meaning.plain(number);
    }

    private static Value flag(byte bits) {
        return bits == 0 || bits == 1 ? Value.of(bits == 1) : new Value.Int(Byte.toUnsignedInt(bits));
    }

    /** A buffer of fixed size ends at its first zero, after which C leaves anything. */
    private static Value text(byte[] run, boolean buffer) {
        int length = buffer
                ? IntStream.range(0, run.length)
                        .filter(index -> run[index] == 0)
                        .findFirst()
                        .orElse(run.length)
                : run.length;
        try {
            return new Value.Text(StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(run, 0, length))
                    .toString());
        } catch (CharacterCodingException _) {
            return new Bytes(Arrays.copyOf(run, length));
        }
    }

    private Value list(Type.Repeated list) throws Misfit {
        boolean toEnd = list.count() instanceof Type.ToEnd;
        int count = count(list.count());
        List<Value> items = new ArrayList<>();
        while (toEnd ? at < bytes.length : items.size() < count) {
            path.add(new Step.Index(items.size()));
            items.add(read(list.element()));
            path.removeLast();
        }
        return new Value.Seq(Collections.unmodifiableList(items), list.alignment());
    }

    private Value struct(List<Type.Member> members) throws Misfit {
        Struct.Builder struct = Struct.builder();
        top = top == null && path.isEmpty() ? struct : top;
        int outer = earlier.size();
        for (Type.Member member : members) {
            member(member, struct);
            afterTopField = path.isEmpty() ? at : afterTopField;
        }
        while (earlier.size() > outer) {
            earlier.removeLast();
        }
        return struct.build();
    }

    private void member(Type.Member member, Struct.Builder struct) throws Misfit {
        switch (member) {
            case Type.Padding(int count) -> take(count);
            case Type.Align(int multiple) -> take(Math.floorMod(-at, multiple));
            case Type.Variant variant -> variant(variant, struct);
            case Type.Field field -> {
                path.add(new Step.Key(field.name()));
                AttributePath condition = field.condition();
                if ((condition == null || isSet(asStored(earlier(condition))))
                        && (!field.optional() || bytes[take(1)] != 0)) {
                    keep(field.name(), read(field.type()), struct);
                }
                path.removeLast();
            }
        }
    }

    private void keep(String name, Value value, Struct.Builder struct) throws Misfit {
        if (metVariant && struct.has(name)) {
            throw misfit("has two fields called " + name);
        }
        struct.put(name, value);
        if (consulted.contains(name)) {
            earlier.add(new Earlier(name, value));
        }
    }

    private static boolean isSet(Value value) {
        return !value.equals(Value.FALSE) && !value.equals(new Value.Int(0));
    }

    private void variant(Type.Variant variant, Struct.Builder into) throws Misfit {
        metVariant = true;
        Value tag = earlier(variant.tag());
        String name = tag instanceof Value.Text(String text) ? text : Json.text(tag);
        Type chosen = Stream.of(name, Json.text(asStored(tag)), "default")
                .flatMap(key -> Stream.ofNullable(variant.cases().get(key)))
                .findFirst()
                .orElse(null);
        if (chosen == null) {
            throw misfit("has no case for " + variant.tag() + " " + Json.brief(tag, 40));
        }
        int before = afterTopField;
        // Its fields join those of the struct that holds it, so it is no entity of its own.
        count(1, false);
        Struct fields = asStruct(decode(chosen));
        afterTopField = before;
        for (int index = 0; index < fields.size(); index++) {
            keep(fields.key(index), fields.value(index), into);
        }
    }

    static Struct asStruct(Value value) {
        return value instanceof Struct struct
                ? struct
                : Struct.builder().put("value", value).build();
    }

    /** A field of this struct or of one around it. */
    private Value earlier(AttributePath field) throws Misfit {
        List<Step> steps = field.steps();
        for (Earlier candidate : earlier.reversed()) {
            Value value = candidate.name.equals(steps.getFirst().label())
                    ? new AttributePath(steps.subList(1, steps.size())).in(candidate.value)
                    : null;
            if (value != null) {
                return value;
            }
        }
        throw misfit("depends on " + field + ", which is no earlier field");
    }

    private byte[] run(Type.Count length) throws Misfit {
        int count = count(length);
        int from = take(count);
        return Arrays.copyOfRange(bytes, from, from + count);
    }

    private int count(Type.Count count) throws Misfit {
        Value number = switch (count) {
            case Type.Fixed(int fixed) -> new Value.Int(fixed);
            case Type.ToEnd _ -> new Value.Int((long) bytes.length - at);
            case Type.Prefixed(Type integer) -> read(integer);
            case Type.FromField(AttributePath field) -> asStored(earlier(field));
        };
        if (number instanceof Value.Int(long value) && value >= 0 && value <= Integer.MAX_VALUE) {
            return (int) value;
        }
        throw misfit("has a count of " + Json.brief(number, 40));
    }

    /** For an unsigned type, the sign is the highest bit. */
    private long integer(Type type) throws Misfit {
        if (type instanceof Type.Whole(int size, boolean signed, ByteOrder order)) {
            int unused = Long.SIZE - size * Byte.SIZE;
            long bits = bits(size, order);
            return signed ? bits << unused >> unused : bits;
        }
        long bits = varint();
        return isSigned(type) ? (bits >>> 1) ^ -(bits & 1) : bits;
    }

    private static boolean isSigned(Type integer) {
        return integer instanceof Type.Whole whole ? whole.signed() : ((Type.Varint) integer).zigzag();
    }

    private static BigInteger exact(long bits, Type integer) {
        return bits >= 0 || isSigned(integer) ? BigInteger.valueOf(bits) : new BigInteger(Long.toUnsignedString(bits));
    }

    private long varint() throws Misfit {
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

    private long bits(int size, ByteOrder order) throws Misfit {
        int from = take(size);
        long bits = 0;
        for (int index = 0; index < size; index++) {
            bits = bits << Byte.SIZE
                    | Byte.toUnsignedLong(
                            bytes[order.equals(ByteOrder.BIG_ENDIAN) ? from + index : from + size - 1 - index]);
        }
        return bits;
    }

    /** Moves past some bytes, and returns where they start. */
    private int take(int count) throws Misfit {
        if (count > bytes.length - at) {
            throw new Misfit(where() + " runs past the end, which is at byte " + bytes.length, true);
        }
        at += count;
        return at - count;
    }

    private Misfit misfit(String cause) {
        return new Misfit(where() + " " + cause, false);
    }

    private String where() {
        return (path.isEmpty() ? "the state" : Json.brief(new Value.Text(new AttributePath(path).toString()), 120))
                + " at byte " + at;
    }
}
