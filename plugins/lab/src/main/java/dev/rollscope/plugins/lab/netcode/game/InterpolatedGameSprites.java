package dev.rollscope.plugins.lab.netcode.game;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The view: a sprite for each entity, which moves smoothly between frames. A rollback replaces the entities, but one
 * that returns with the same id and kind keeps its sprite.
 */
public final class InterpolatedGameSprites {
    public static final class Sprite {
        private int id;
        private int kind;
        private float fromX;
        private float fromY;
        private float toX;
        private float toY;
        private boolean shown;

        public int id() {
            return id;
        }

        /** Between the last two updates, with {@code progress} from 0 to 1. */
        public float x(float progress) {
            return fromX + (toX - fromX) * progress;
        }

        public float y(float progress) {
            return fromY + (toY - fromY) * progress;
        }
    }

    private final NetcodeCounters counters;
    private final List<Sprite> sprites = new ArrayList<>();
    private final List<Sprite> readOnly = Collections.unmodifiableList(sprites);
    private final Deque<Sprite> spare = new ArrayDeque<>();
    private boolean afterRollback;
    private int cursor;

    public InterpolatedGameSprites(NetcodeCounters counters) {
        this.counters = counters;
    }

    public List<Sprite> sprites() {
        return readOnly;
    }

    public void refresh(DeterministicGame game, boolean rolledBack) {
        afterRollback = rolledBack;
        game.show(this);
        for (int at = sprites.size() - 1; at >= 0; at--) {
            if (sprites.get(at).shown) {
                sprites.get(at).shown = false;
            } else {
                spare.push(sprites.remove(at));
            }
        }
    }

    public void show(int id, int kind, float x, float y) {
        Sprite sprite = find(id);
        boolean kept = sprite != null && sprite.kind == kind;
        if (afterRollback && sprite != null) {
            counters.add(kept ? NetcodeCounters.Count.REBINDS : NetcodeCounters.Count.RECREATIONS, 1);
        }
        if (sprite == null || !kept) {
            sprite = create(id, kind, x, y);
        }
        sprite.fromX = sprite.toX;
        sprite.fromY = sprite.toY;
        sprite.toX = x;
        sprite.toY = y;
        sprite.shown = true;
    }

    private Sprite create(int id, int kind, float x, float y) {
        Sprite sprite = spare.isEmpty() ? new Sprite() : spare.pop();
        sprite.id = id;
        sprite.kind = kind;
        sprite.toX = x;
        sprite.toY = y;
        sprites.add(sprite);
        return sprite;
    }

    /** Entities come in nearly the same order each time, so the search continues from the last hit. */
    private @Nullable Sprite find(int id) {
        for (int tried = 0; tried < sprites.size(); tried++) {
            cursor = cursor + 1 < sprites.size() ? cursor + 1 : 0;
            if (sprites.get(cursor).id == id) {
                return sprites.get(cursor);
            }
        }
        return null;
    }
}
