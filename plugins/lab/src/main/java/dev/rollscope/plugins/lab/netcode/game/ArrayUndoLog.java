package dev.rollscope.plugins.lab.netcode.game;

/** Keeps the old values of an array's changed cells, so a snapshot of large data is only a position in this log. */
public final class ArrayUndoLog {
    private final int[] cells;
    /** A ring of pairs: the index in the high half, the old value in the low. */
    private long[] entries = new long[1024];

    private long oldest;
    private long position;

    public ArrayUndoLog(int[] cells) {
        this.cells = cells;
    }

    /** Call before a cell changes. */
    public void remember(int index) {
        if (position - oldest == entries.length) {
            long[] larger = new long[2 * entries.length];
            for (long at = oldest; at < position; at++) {
                larger[(int) (at % larger.length)] = entries[slot(at)];
            }
            entries = larger;
        }
        entries[slot(position++)] = ((long) index << 32) | Integer.toUnsignedLong(cells[index]);
    }

    public long position() {
        return position;
    }

    public void undoTo(long earlier) {
        while (position > earlier) {
            long entry = entries[slot(--position)];
            cells[(int) (entry >>> 32)] = (int) entry;
        }
    }

    public void forgetBefore(long needed) {
        oldest = needed;
    }

    private int slot(long at) {
        return (int) (at % entries.length);
    }
}
