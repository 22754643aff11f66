package dev.rollscope.lab.arena;

import dev.rollscope.lab.netcode.Buffer;
import dev.rollscope.lab.netcode.RandomStream;
import dev.rollscope.lab.netcode.UndoLog;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Craters, on a grid of half metres: large, and rarely changed. The last cell is a running hash of the others. */
final class Terrain {
    private static final int CELL = Fixed.METRE / 2;
    private static final int COLUMNS = Fixed.WIDTH / CELL;
    private static final int ROWS = Fixed.HEIGHT / CELL;
    private static final int HASH = COLUMNS * ROWS;

    private final int[] cells = new int[HASH + 1];
    private @Nullable UndoLog undo;

    int[] cells() {
        return cells;
    }

    UndoLog startUndoLog() {
        undo = new UndoLog(cells);
        return undo;
    }

    void clear() {
        Arrays.fill(cells, 0);
    }

    int depthAt(int x, int y) {
        return cells[index(x, y)];
    }

    void dig(int x, int y) {
        int index = index(x, y);
        if (undo != null) {
            undo.remember(index);
            undo.remember(HASH);
        }
        cells[index]++;
        cells[HASH] += (int) RandomStream.mix(index + 1L) | 1;
    }

    int hash() {
        return cells[HASH];
    }

    private static int index(int x, int y) {
        return Math.clamp(y / CELL, 0, ROWS - 1) * COLUMNS + Math.clamp(x / CELL, 0, COLUMNS - 1);
    }

    void write(Buffer out) {
        for (int cell : cells) {
            out.putZigzag(cell);
        }
    }

    void read(Buffer in) {
        for (int index = 0; index < cells.length; index++) {
            cells[index] = (int) in.zigzag();
        }
    }
}
