package dev.rollscope.model.layout;

import static java.util.Objects.requireNonNull;

import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Bytes;
import dev.rollscope.model.value.Json;
import dev.rollscope.model.value.Step;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One reading of some bytes by a layout. No count in them can make it take more than a fixed amount of memory. */
final class Decoding {
    private static final int MAX_VALUES = 4_000_000;
    private static final int MAX_DEPTH = 200;
    private static final int MAX_VARINT_BYTES = 10;

    private final Map<String, Type> types;
    private final byte[] bytes;
    private final List<Step> path = new ArrayList<>();

    /** The fields read so far of each open struct, innermost first. */
    private final Deque<Map<String, Value>> scopes = new ArrayDeque<>();

    /** The integers behind names, flags and fixed point. */
    private final IdentityHashMap<Value, BigInteger> stored = new IdentityHashMap<>();

    private int at;
    private int values;
    private int depth;
    private int afterTopField;

    Decoding(Map<String, Type> types, byte[] bytes) {
        this.types = types;
        this.bytes = bytes;
    }

    int position() {
        return at;
    }

    /** After a misfit: the top-level fields that were read whole. */
    Map<String, Value> wholeFields() {
        return scopes.isEmpty() ? Map.of() : scopes.getLast();
    }

    /** Where those fields end. */
    int endOfWholeFields() {
        return afterTopField;
    }

    Value read(Type type) throws Misfit {
        if (++values > MAX_VALUES || ++depth > MAX_DEPTH) {
            throw misfit("is past the limit of " + MAX_VALUES + " values or " + MAX_DEPTH + " levels");
        }
        Value value = switch (type) {
            case Type.Whole _, Type.Varint _ -> Meaning.plain(integer(type));
            case Type.Shown(Type integer, Meaning meaning) -> shown(integer(integer), meaning);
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

    private Value shown(BigInteger number, Meaning meaning) {
        Value value = meaning.show(number);
        stored.put(value, number);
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
        scopes.push(new LinkedHashMap<>());
        for (Type.Member member : members) {
            member(member);
            afterTopField = path.isEmpty() ? at : afterTopField;
        }
        Struct.Builder struct = Struct.builder();
        scopes.pop().forEach(struct::put);
        return struct.build();
    }

    private void member(Type.Member member) throws Misfit {
        switch (member) {
            case Type.Padding(int count) -> take(count);
            case Type.Align(int multiple) -> take(Math.floorMod(-at, multiple));
            case Type.Variant variant -> variant(variant);
            case Type.Field field -> {
                path.add(new Step.Key(field.name()));
                AttributePath condition = field.condition();
                if ((condition == null || isSet(asStored(earlier(condition))))
                        && (!field.optional() || bytes[take(1)] != 0)) {
                    keep(field.name(), read(field.type()));
                }
                path.removeLast();
            }
        }
    }

    private void keep(String name, Value value) throws Misfit {
        if (scopes.getFirst().putIfAbsent(name, value) != null) {
            throw misfit("has two fields called " + name);
        }
    }

    private static boolean isSet(Value value) {
        return !value.equals(Value.FALSE) && !value.equals(new Value.Int(0));
    }

    private void variant(Type.Variant variant) throws Misfit {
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
        Value value = read(chosen);
        afterTopField = before;
        Struct fields = value instanceof Struct struct
                ? struct
                : Struct.builder().put("value", value).build();
        for (int index = 0; index < fields.size(); index++) {
            keep(fields.key(index), fields.value(index));
        }
    }

    /** A field of this struct or of one around it. */
    private Value earlier(AttributePath field) throws Misfit {
        for (Map<String, Value> scope : scopes) {
            Value first = scope.get(field.steps().getFirst().label());
            Value value = first == null
                    ? null
                    : new AttributePath(field.steps().subList(1, field.steps().size())).in(first);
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

    private BigInteger integer(Type type) throws Misfit {
        if (type instanceof Type.Whole(int size, boolean signed, ByteOrder order)) {
            int unused = Long.SIZE - size * Byte.SIZE;
            long bits = bits(size, order);
            return signed ? BigInteger.valueOf(bits << unused >> unused) : unsigned(bits);
        }
        long bits = varint();
        return type.equals(new Type.Varint(true)) ? BigInteger.valueOf((bits >>> 1) ^ -(bits & 1)) : unsigned(bits);
    }

    private static BigInteger unsigned(long bits) {
        return bits >= 0 ? BigInteger.valueOf(bits) : new BigInteger(Long.toUnsignedString(bits));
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
