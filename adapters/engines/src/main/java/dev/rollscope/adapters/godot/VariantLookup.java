package dev.rollscope.adapters.godot;

import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Step;
import dev.rollscope.model.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decodes the value at one path of an encoded state, and skips the rest. */
final class VariantLookup {
    private VariantLookup() {}

    static @Nullable Value find(VariantCursor cursor, AttributePath path) throws BadRecordException {
        VariantDecoder decoder = new VariantDecoder(cursor);
        List<Step> steps = path.steps();
        Scope scope = Scope.NODES;
        int depth = 0;
        for (; depth < steps.size(); depth++) {
            int start = cursor.position();
            Scope inner = descend(cursor, decoder, steps.get(depth), scope, depth);
            if (inner == null) {
                cursor.rewind(start);
                break;
            }
            if (cursor.remaining() == 0) {
                return null;
            }
            scope = inner;
        }
        return new AttributePath(steps.subList(depth, steps.size())).in(decoder.read(scope, depth));
    }

    /**
     * Moves to the child that a step names and returns its scope; to the end of the bytes if there is no such child.
     * Returns null where only decoding can tell.
     */
    private static @Nullable Scope descend(
            VariantCursor cursor, VariantDecoder decoder, Step step, Scope scope, int depth) throws BadRecordException {
        int header = cursor.word();
        VariantType type = cursor.typeOf(header);
        if (type == VariantType.DICTIONARY && step instanceof Step.Key(String name)) {
            return toMember(cursor, decoder, cursor.enter(header, depth), name, scope, depth + 1);
        }
        if (type == VariantType.ARRAY && step instanceof Step.Index(int index) && index < cursor.enter(header, depth)) {
            for (int i = 0; i < index; i++) {
                cursor.skip();
            }
            return Scope.PLAIN;
        }
        return null;
    }

    private static @Nullable Scope toMember(
            VariantCursor cursor, VariantDecoder decoder, int size, String name, Scope outer, int depth)
            throws BadRecordException {
        Scope scope = outer;
        boolean allText = true;
        for (int i = 0; i < size; i++) {
            Scope.Role role = scope.roleOfKey(cursor);
            scope = scope.after(role);
            boolean text = cursor.peekType().isText();
            allText &= text;
            if (decoder.key(depth).equals(name) && text && role != Scope.Role.HASH) {
                return scope.inner();
            }
            cursor.skip();
        }
        if (!allText) {
            return null;
        }
        cursor.take(cursor.remaining());
        return scope;
    }
}
