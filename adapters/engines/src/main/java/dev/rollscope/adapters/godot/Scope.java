package dev.rollscope.adapters.godot;

import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.util.function.Predicate;

/** Where in a state or an input a Dictionary lies, which decides what the addon's hash makes of its keys. */
enum Scope {
    /** The {@code input} of an INPUT entry: one {@link #NODES} for each player. */
    PLAYERS,
    /** A state, or one player's input: node paths, and the hash under {@code $}. */
    NODES,
    /** A node's Dictionary, or one nested directly in it. Only here can a key be local. */
    FILTERED,
    /** Inside an Array or a value made by the serializer, and everywhere outside states and inputs. */
    PLAIN;

    /** What a key is to the hash. */
    enum Role {
        HASHED,
        /** The serializer's {@code _}. It and what it describes are added after filtering, so all of that is hashed. */
        TAG,
        LOCAL,
        /** The hash itself. */
        HASH
    }

    /** The scope of the Dictionaries that are values in this one. */
    Scope inner() {
        return switch (this) {
            case PLAYERS -> NODES;
            case NODES, FILTERED -> FILTERED;
            case PLAIN -> PLAIN;
        };
    }

    /** The scope of the rest of a Dictionary, once it has had a key in this role. */
    Scope after(Role role) {
        return role == Role.TAG ? PLAIN : this;
    }

    /** The role of the encoded key at the cursor, which stays where it is. */
    Role roleOfKey(VariantCursor cursor) throws BadRecordException {
        if (this != FILTERED && this != NODES) {
            return Role.HASHED;
        }
        int header = cursor.peek(0);
        VariantType type = cursor.typeOf(header);
        if (type.isText()) {
            int length = cursor.peek(4);
            int initial = length == 0 ? 0 : cursor.peek(8) & 0xFF;
            if (this == NODES) {
                return initial == '$' && length == 1 ? Role.HASH : Role.HASHED;
            }
            if (initial != '_') {
                return Role.HASHED;
            }
            if (length == 1) {
                return Role.TAG;
            }
            return type == VariantType.STRING ? Role.LOCAL : Role.HASHED;
        }
        boolean negative = type == VariantType.INT && cursor.peek(type.payloadBytes(header)) < 0;
        return negative && this == FILTERED ? Role.LOCAL : Role.HASHED;
    }

    /**
     * The same for a game whose serializer adds keys that look local, or that has a local key named like the tag.
     *
     * @param exceptions the text keys that the hash treats in the opposite way
     */
    Role roleOfKey(VariantCursor cursor, Predicate<String> exceptions) throws BadRecordException {
        Role usual = roleOfKey(cursor);
        if ((usual != Role.LOCAL && usual != Role.TAG) || !cursor.peekType().isText()) {
            return usual;
        }
        int start = cursor.position();
        cursor.word();
        boolean isException = exceptions.test(cursor.text());
        cursor.rewind(start);
        return !isException ? usual : usual == Role.TAG ? Role.LOCAL : Role.HASHED;
    }

    /** A value read from JSON, with local keys marked and the hash left out. */
    Value mark(Value value) {
        if (this == PLAIN || !(value instanceof Struct struct)) {
            return value;
        }
        Struct.Builder marked = Struct.builder();
        Scope scope = this;
        for (int i = 0; i < struct.size(); i++) {
            Role role = scope.roleOfJsonKey(struct.key(i));
            scope = scope.after(role);
            if (role == Role.LOCAL) {
                marked.putLocal(struct.key(i), scope.inner().mark(struct.value(i)));
            } else if (role != Role.HASH) {
                marked.put(struct.key(i), scope.inner().mark(struct.value(i)));
            }
        }
        return marked.build();
    }

    /** The role of a key in JSON, where the key's type is lost: {@code "-1"} is taken to have been an integer. */
    private Role roleOfJsonKey(String key) {
        if (this == NODES && key.equals("$")) {
            return Role.HASH;
        }
        if (this != FILTERED) {
            return Role.HASHED;
        }
        if (key.equals("_")) {
            return Role.TAG;
        }
        return key.startsWith("_") || (key.startsWith("-") && key.matches("-[1-9][0-9]*")) ? Role.LOCAL : Role.HASHED;
    }
}
