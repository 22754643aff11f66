package dev.rollscope.adapters.godot;

import dev.rollscope.model.value.Alignment;
import dev.rollscope.model.value.Bytes;
import dev.rollscope.model.value.Quota;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Turns the Variants at a cursor into values. For one thread. */
final class VariantDecoder {
    /** A key that is itself a container is named by its JSON, whose escapes double at each level. */
    private static final int MAX_KEY_NESTING = 4;

    private final VariantCursor cursor;
    private final Set<String> exceptions;

    private Quota quota = new Quota();
    private int keyNesting;

    VariantDecoder(VariantCursor cursor) {
        this(cursor, Set.of());
    }

    /** With the keys that a state's hash treats against the addon's rule. */
    VariantDecoder(VariantCursor cursor, Set<String> exceptions) {
        this.cursor = cursor;
        this.exceptions = exceptions;
    }

    /** The limits hold for each record on its own. */
    void beginRecord() {
        quota = new Quota();
    }

    private int counted(int values, boolean entity) throws BadRecordException {
        if (!quota.admits(values, entity)) {
            throw new BadRecordException("it " + quota.refusal());
        }
        return values;
    }

    /** Reads one Variant, with local keys marked and the hash left out as its scope says. */
    Value read(Scope scope, int depth) throws BadRecordException {
        int header = cursor.word();
        VariantType type = cursor.typeOf(header);
        return switch (type) {
            case INT -> new Value.Int(cursor.integer(header));
            case STRING, STRING_NAME -> new Value.Text(cursor.text());
            case DICTIONARY -> dictionary(counted(cursor.enter(header, depth), true), scope, depth + 1);
            case ARRAY -> array(counted(cursor.enter(header, depth), false), depth + 1);
            default -> payload(type, header);
        };
    }

    private Value payload(VariantType type, int header) throws BadRecordException {
        return switch (type) {
            case NULL -> Value.NULL;
            case BOOL -> Value.of(cursor.word() != 0);
            case INT -> new Value.Int(cursor.integer(header));
            case FLOAT -> new Value.Real(cursor.real(header));
            case NODE_PATH -> new Value.Text(cursor.nodePath());
            case EMPTY_RID, CALLABLE -> new Value.Text(type.title());
            case RID, OBJECT -> new Value.Text(type.title() + "#" + instanceId());
            case SIGNAL -> new Value.Text("Signal " + cursor.text() + " of Object#" + instanceId());
            case BYTE_ARRAY -> {
                int length = cursor.word();
                int from = cursor.take(length);
                yield new Bytes(Arrays.copyOfRange(cursor.bytes(), from, from + length));
            }
            case STRING_ARRAY -> strings();
            default -> {
                counted(Math.max(0, type.payloadBytes(header) / Integer.BYTES), false);
                yield type.payloadBytes(header) < 0 ? packed(type, header) : MathValues.read(type, header, cursor);
            }
        };
    }

    private String instanceId() throws BadRecordException {
        return Long.toUnsignedString(cursor.integer(VariantType.WIDE));
    }

    private Value array(int size, int depth) throws BadRecordException {
        List<Value> items = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            items.add(read(Scope.PLAIN, depth));
        }
        return list(items);
    }

    private Value packed(VariantType type, int header) throws BadRecordException {
        List<Value> items = new ArrayList<>();
        for (int left = counted(cursor.count(Integer.BYTES), false); left > 0; left--) {
            items.add(payload(type.element(), type.elementFlags(header)));
        }
        return list(items);
    }

    private Value strings() throws BadRecordException {
        List<Value> items = new ArrayList<>();
        for (int left = counted(cursor.count(Integer.BYTES), false); left > 0; left--) {
            String text = cursor.text();
            items.add(new Value.Text(text.endsWith("\0") ? text.substring(0, text.length() - 1) : text));
        }
        return list(items);
    }

    private static Value list(List<Value> items) {
        return new Value.Seq(Collections.unmodifiableList(items), Alignment.BY_INDEX);
    }

    private record Member(String name, VariantType keyType, boolean local, Value value) {}

    private Struct dictionary(int size, Scope outer, int depth) throws BadRecordException {
        List<Member> members = new ArrayList<>();
        Scope scope = outer;
        for (int i = 0; i < size; i++) {
            Scope.Role role =
                    exceptions.isEmpty() ? scope.roleOfKey(cursor) : scope.roleOfKey(cursor, exceptions::contains);
            scope = scope.after(role);
            VariantType keyType = cursor.peekType();
            String name = key(depth);
            Value value = read(scope.inner(), depth);
            if (role != Scope.Role.HASH) {
                members.add(new Member(name, keyType, role == Scope.Role.LOCAL, value));
            }
        }
        Struct struct = assemble(members);
        return struct.size() == members.size() ? struct : assemble(withDistinctNames(members));
    }

    /** Reads a Dictionary's key as a name. */
    String key(int depth) throws BadRecordException {
        VariantType type = cursor.peekType();
        if (type.isText()) {
            cursor.word();
            return cursor.text();
        }
        if (keyNesting == MAX_KEY_NESTING) {
            throw new BadRecordException("keys are nested in keys more than " + MAX_KEY_NESTING + " deep");
        }
        keyNesting++;
        try {
            return KeyNames.of(type, read(Scope.PLAIN, depth));
        } finally {
            keyNesting--;
        }
    }

    /** Text keys choose first, so that a name does not depend on the order of the keys. */
    private static List<Member> withDistinctNames(List<Member> members) {
        List<Member> renamed = new ArrayList<>(members);
        Set<String> taken = new HashSet<>();
        for (boolean text : new boolean[] {true, false}) {
            renamed.replaceAll(member -> member.keyType.isText() != text
                    ? member
                    : new Member(
                            KeyNames.distinct(member.name, member.keyType, taken),
                            member.keyType,
                            member.local,
                            member.value));
        }
        return renamed;
    }

    private static Struct assemble(List<Member> members) {
        Struct.Builder struct = Struct.builder();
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
