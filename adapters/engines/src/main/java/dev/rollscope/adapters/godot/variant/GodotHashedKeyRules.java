package dev.rollscope.adapters.godot.variant;

import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.function.Predicate;

/** Where a Dictionary lies in a state or an input, which decides which of its keys the addon hashes. */
public enum GodotHashedKeyRules {
    /** The {@code input} of an INPUT entry: one {@link #NODES} for each player. */
    PLAYERS,
    /** A state, or one player's input. Its keys are node paths, and {@code $} for the hash. */
    NODES,
    /** A node's Dictionary, or one nested directly in it. Only here can a key be local. */
    FILTERED,
    /** Inside an Array or a value made by the serializer, and everywhere outside states and inputs. */
    PLAIN;

    /** How the addon's hash treats a key. */
    enum KeyRole {
        HASHED,
        /**
         * The serializer's type tag, {@code _}. It runs after local keys are dropped, so all that it adds is hashed.
         */
        TAG,
        LOCAL,
        /** The hash itself. */
        HASH
    }

    /** The scope of the Dictionaries that are values in this one. */
    GodotHashedKeyRules inner() {
        return switch (this) {
            case PLAYERS -> NODES;
            case NODES, FILTERED -> FILTERED;
            case PLAIN -> PLAIN;
        };
    }

    /** The scope of the rest of a Dictionary, once it has had a key in this role. */
    GodotHashedKeyRules after(KeyRole role) {
        return role == KeyRole.TAG ? PLAIN : this;
    }

    /** The role of the key at the cursor. The cursor does not move. */
    KeyRole roleOfKey(GodotVariantCursor cursor) throws GodotRecordException {
        if (this != FILTERED && this != NODES) {
            return KeyRole.HASHED;
        }
        int header = cursor.peek(0);
        GodotVariantType type = cursor.typeOf(header);
        if (type.isText()) {
            int length = cursor.peek(4);
            int initial = length == 0 ? 0 : cursor.peek(8) & 0xFF;
            if (this == NODES) {
                return initial == '$' && length == 1 ? KeyRole.HASH : KeyRole.HASHED;
            }
            if (initial != '_') {
                return KeyRole.HASHED;
            }
            if (length == 1) {
                return KeyRole.TAG;
            }
            return type == GodotVariantType.STRING ? KeyRole.LOCAL : KeyRole.HASHED;
        }
        boolean negative = type == GodotVariantType.INT && cursor.peek(type.payloadBytes(header)) < 0;
        return negative && this == FILTERED ? KeyRole.LOCAL : KeyRole.HASHED;
    }

    /**
     * The same for a game whose serializer adds keys that look local, or that has a local key named like the tag.
     * @param exceptions the text keys that are hashed although they look local, or local although they look like a tag
     */
    KeyRole roleOfKey(GodotVariantCursor cursor, Predicate<String> exceptions) throws GodotRecordException {
        KeyRole usual = roleOfKey(cursor);
        if ((usual != KeyRole.LOCAL && usual != KeyRole.TAG)
                || !cursor.peekType().isText()) {
            return usual;
        }
        int start = cursor.position();
        cursor.word();
        boolean isException = exceptions.test(cursor.text());
        cursor.rewind(start);
        return !isException ? usual : usual == KeyRole.TAG ? KeyRole.LOCAL : KeyRole.HASHED;
    }

    /** Copies a value that was read from JSON, marking its local keys and leaving out its hash. */
    public Value markLocalKeys(Value value) {
        if (this == PLAIN || !(value instanceof StructValue struct)) {
            return value;
        }
        StructValue.Builder marked = StructValue.builder();
        GodotHashedKeyRules scope = this;
        for (int i = 0; i < struct.size(); i++) {
            KeyRole role = scope.roleOfJsonKey(struct.key(i));
            scope = scope.after(role);
            if (role == KeyRole.LOCAL) {
                marked.putLocal(struct.key(i), scope.inner().markLocalKeys(struct.value(i)));
            } else if (role != KeyRole.HASH) {
                marked.put(struct.key(i), scope.inner().markLocalKeys(struct.value(i)));
            }
        }
        return marked.build();
    }

    /** The role of a key in JSON, where the key's type is lost: {@code "-1"} is taken to have been an integer. */
    private KeyRole roleOfJsonKey(String key) {
        if (this == NODES && key.equals("$")) {
            return KeyRole.HASH;
        }
        if (this != FILTERED) {
            return KeyRole.HASHED;
        }
        if (key.equals("_")) {
            return KeyRole.TAG;
        }
        return key.startsWith("_") || (key.startsWith("-") && key.matches("-[1-9][0-9]*"))
                ? KeyRole.LOCAL
                : KeyRole.HASHED;
    }
}
