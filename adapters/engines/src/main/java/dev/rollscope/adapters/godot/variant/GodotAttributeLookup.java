package dev.rollscope.adapters.godot.variant;

import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.PathStep;
import dev.rollscope.model.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decodes the value at one path of an encoded state, and skips the rest. */
public final class GodotAttributeLookup {
    private final GodotVariantCursor cursor;
    private final GodotVariantDecoder decoder;

    public GodotAttributeLookup(GodotVariantCursor cursor) {
        this.cursor = cursor;
        this.decoder = new GodotVariantDecoder(cursor);
    }

    public @Nullable Value find(AttributePath path) throws GodotRecordException {
        List<PathStep> steps = path.steps();
        GodotHashedKeyRules scope = GodotHashedKeyRules.NODES;
        int depth = 0;
        for (; depth < steps.size(); depth++) {
            int start = cursor.position();
            GodotHashedKeyRules inner = descend(steps.get(depth), scope, depth);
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
     * Moves to the child that a step names and returns its scope. If there is no such child, moves to the end of the
     * bytes. Returns null if the value must be decoded to tell.
     */
    private @Nullable GodotHashedKeyRules descend(PathStep step, GodotHashedKeyRules scope, int depth)
            throws GodotRecordException {
        int header = cursor.word();
        GodotVariantType type = cursor.typeOf(header);
        if (type == GodotVariantType.DICTIONARY && step instanceof PathStep.Key(String name)) {
            return toMember(cursor.enter(header, depth), name, scope, depth + 1);
        }
        if (type == GodotVariantType.ARRAY
                && step instanceof PathStep.Index(int index)
                && index < cursor.enter(header, depth)) {
            for (int i = 0; i < index; i++) {
                cursor.skip();
            }
            return GodotHashedKeyRules.PLAIN;
        }
        return null;
    }

    private @Nullable GodotHashedKeyRules toMember(int size, String name, GodotHashedKeyRules outer, int depth)
            throws GodotRecordException {
        GodotHashedKeyRules scope = outer;
        boolean allText = true;
        for (int i = 0; i < size; i++) {
            GodotHashedKeyRules.KeyRole role = scope.roleOfKey(cursor);
            scope = scope.after(role);
            boolean text = cursor.peekType().isText();
            allText &= text;
            if (decoder.key(depth).equals(name) && text && role != GodotHashedKeyRules.KeyRole.HASH) {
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
