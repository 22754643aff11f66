package dev.rollscope.plugins.lab.arena.state;

import dev.rollscope.plugins.lab.netcode.game.ArrayUndoLog;
import dev.rollscope.plugins.lab.netcode.game.IndexedRandomStream;
import dev.rollscope.plugins.lab.netcode.wire.VarintBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Craters, on a grid of half metres: large, and rarely changed. The last cell is a running hash of the others. */
public final class ArenaTerrain {
    private static final int CELL = FixedPointMath.METRE / 2;
    private static final int COLUMNS = FixedPointMath.WIDTH / CELL;
    private static final int ROWS = FixedPointMath.HEIGHT / CELL;
    private static final int HASH = COLUMNS * ROWS;

    private final int[] cells = new int[HASH + 1];
    private @Nullable ArrayUndoLog undo;

    public int[] cells() {
        return cells;
    }

    public ArrayUndoLog startUndoLog() {
        undo = new ArrayUndoLog(cells);
        return undo;
    }

    void clear() {
        Arrays.fill(cells, 0);
    }

    public int depthAt(int x, int y) {
        return cells[index(x, y)];
    }

    public void dig(int x, int y) {
        int index = index(x, y);
        if (undo != null) {
            undo.remember(index);
            undo.remember(HASH);
        }
        cells[index]++;
        cells[HASH] += (int) IndexedRandomStream.mix(index + 1L) | 1;
    }

    int hash() {
        return cells[HASH];
    }

    private static int index(int x, int y) {
        return Math.clamp(y / CELL, 0, ROWS - 1) * COLUMNS + Math.clamp(x / CELL, 0, COLUMNS - 1);
    }

    public void write(VarintBuffer out) {
        for (int cell : cells) {
            out.putZigzag(cell);
        }
    }

    public void read(VarintBuffer in) {
        for (int index = 0; index < cells.length; index++) {
            cells[index] = (int) in.zigzag();
        }
    }
}
