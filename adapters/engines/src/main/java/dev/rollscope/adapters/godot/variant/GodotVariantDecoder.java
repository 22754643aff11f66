package dev.rollscope.adapters.godot.variant;

import dev.rollscope.model.value.BytesValue;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.StateSizeLimit;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Decodes Variants into values. For one thread. */
public final class GodotVariantDecoder {
    /** A key that is itself a container is named by its JSON, whose escapes double at each level. */
    private static final int MAX_KEY_NESTING = 4;

    private final GodotVariantCursor cursor;
    private final Set<String> exceptions;

    private StateSizeLimit limit = new StateSizeLimit();
    private int keyNesting;

    public GodotVariantDecoder(GodotVariantCursor cursor) {
        this(cursor, Set.of());
    }

    /** {@code exceptions} come from {@link GodotHashVerifier#exceptions}. */
    public GodotVariantDecoder(GodotVariantCursor cursor, Set<String> exceptions) {
        this.cursor = cursor;
        this.exceptions = exceptions;
    }

    /** Resets the size limit, which applies to each record. */
    public void beginRecord() {
        limit = new StateSizeLimit();
    }

    private int counted(int values, boolean entity) throws GodotRecordException {
        if (!limit.tryAdd(values, entity)) {
            throw new GodotRecordException("it " + limit.exceededMessage());
        }
        return values;
    }

    /** Decodes one Variant. The scope decides which keys are marked as local, and whether {@code $} is left out. */
    public Value read(GodotHashedKeyRules scope, int depth) throws GodotRecordException {
        int header = cursor.word();
        GodotVariantType type = cursor.typeOf(header);
        return switch (type) {
            case INT -> new Value.Int(cursor.integer(header));
            case STRING, STRING_NAME -> new Value.Text(cursor.text());
            case DICTIONARY -> dictionary(counted(cursor.enter(header, depth), true), scope, depth + 1);
            case ARRAY -> array(counted(cursor.enter(header, depth), false), depth + 1);
            default -> payload(type, header);
        };
    }

    private Value payload(GodotVariantType type, int header) throws GodotRecordException {
        return switch (type) {
            case NULL -> Value.NULL;
            case BOOL -> Value.of(cursor.word() != 0);
            case INT -> new Value.Int(cursor.integer(header));
            case FLOAT -> new Value.Real(cursor.real(header));
            case NODE_PATH -> new Value.Text(cursor.nodePath());
            case EMPTY_RID, CALLABLE -> new Value.Text(type.engineName());
            case RID, OBJECT -> new Value.Text(type.engineName() + "#" + instanceId());
            case SIGNAL -> new Value.Text("Signal " + cursor.text() + " of Object#" + instanceId());
            case BYTE_ARRAY -> {
                int length = cursor.word();
                int from = cursor.take(length);
                yield new BytesValue(Arrays.copyOfRange(cursor.bytes(), from, from + length));
            }
            default -> {
                counted(Math.max(0, type.payloadBytes(header) / Integer.BYTES), false);
                yield type.payloadBytes(header) < 0
                        ? packed(type, header)
                        : GodotMathTypeDecoder.read(type, header, cursor);
            }
        };
    }

    private String instanceId() throws GodotRecordException {
        return Long.toUnsignedString(cursor.integer(GodotVariantType.WIDE));
    }

    private Value array(int size, int depth) throws GodotRecordException {
        List<Value> items = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            items.add(read(GodotHashedKeyRules.PLAIN, depth));
        }
        return list(items);
    }

    private Value packed(GodotVariantType type, int header) throws GodotRecordException {
        List<Value> items = new ArrayList<>();
        for (int left = counted(cursor.count(Integer.BYTES), false); left > 0; left--) {
            items.add(
                    type == GodotVariantType.STRING_ARRAY
                            ? terminatedText()
                            : payload(type.element(), type.elementFlags(header)));
        }
        return list(items);
    }

    private Value terminatedText() throws GodotRecordException {
        String text = cursor.text();
        return new Value.Text(text.endsWith("\0") ? text.substring(0, text.length() - 1) : text);
    }

    private static Value list(List<Value> items) {
        return new Value.Seq(Collections.unmodifiableList(items), ListAlignment.BY_INDEX);
    }

    private record Member(String name, GodotVariantType keyType, boolean local, Value value) {}

    private StructValue dictionary(int size, GodotHashedKeyRules outer, int depth) throws GodotRecordException {
        List<Member> members = new ArrayList<>();
        GodotHashedKeyRules scope = outer;
        for (int i = 0; i < size; i++) {
            GodotHashedKeyRules.KeyRole role =
                    exceptions.isEmpty() ? scope.roleOfKey(cursor) : scope.roleOfKey(cursor, exceptions::contains);
            scope = scope.after(role);
            GodotVariantType keyType = cursor.peekType();
            String name = key(depth);
            Value value = read(scope.inner(), depth);
            if (role != GodotHashedKeyRules.KeyRole.HASH) {
                members.add(new Member(name, keyType, role == GodotHashedKeyRules.KeyRole.LOCAL, value));
            }
        }
        StructValue struct = assemble(members);
        return struct.size() == members.size() ? struct : assemble(withDistinctNames(members));
    }

    /** Reads a Dictionary's key. One that is not text gets a name such as {@code 7} or {@code Vector2i(3, 4)}. */
    public String key(int depth) throws GodotRecordException {
        GodotVariantType type = cursor.peekType();
        if (type.isText()) {
            cursor.word();
            return cursor.text();
        }
        if (keyNesting == MAX_KEY_NESTING) {
            throw new GodotRecordException("keys are nested in keys more than " + MAX_KEY_NESTING + " deep");
        }
        keyNesting++;
        try {
            Value key = read(GodotHashedKeyRules.PLAIN, depth);
            return switch (type) {
                case NULL, BOOL, INT, FLOAT -> JsonPrinter.text(key);
                case DICTIONARY, ARRAY -> type.engineName() + "(" + JsonPrinter.text(key) + ")";
                default -> type.engineName() + "(" + arguments(key) + ")";
            };
        } finally {
            keyNesting--;
        }
    }

    private static String arguments(Value key) {
        return switch (key) {
            case StructValue parts ->
                IntStream.range(0, parts.size())
                        .mapToObj(i -> arguments(parts.value(i)))
                        .collect(Collectors.joining(", "));
            case Value.Text(String text) -> text;
            default -> JsonPrinter.text(key);
        };
    }

    /** Text keys keep their names, whatever the order of the keys: the int 7 beside the text 7 is {@code 7 (int)}. */
    private static List<Member> withDistinctNames(List<Member> members) {
        List<Member> renamed = new ArrayList<>(members);
        Set<String> taken = new HashSet<>();
        renamed.replaceAll(member -> member.keyType.isText() ? withFreeName(member, taken) : member);
        renamed.replaceAll(member -> member.keyType.isText() ? member : withFreeName(member, taken));
        return renamed;
    }

    private static Member withFreeName(Member member, Set<String> taken) {
        String typed = member.name + " (" + member.keyType.engineName() + ")";
        String name = taken.contains(member.name) ? typed : member.name;
        for (int number = taken.size(); !taken.add(name); number++) {
            name = typed + " " + number;
        }
        return new Member(name, member.keyType, member.local, member.value);
    }

    private static StructValue assemble(List<Member> members) {
        StructValue.Builder struct = StructValue.builder();
        for (Member member : members) {
            if (member.local) {
                struct.putLocal(member.name, member.value);
            } else {
                struct.put(member.name, member.value);
            }
        }
        return struct.build();
    }
}
