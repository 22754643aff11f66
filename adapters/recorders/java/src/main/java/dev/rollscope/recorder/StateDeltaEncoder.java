package dev.rollscope.recorder;

import java.util.Arrays;

/**
 * Writes a state's text as parts of the text of the state before it, the base. Entities that have moved in their list
 * are found by an anchor: the text between two commas that opens an object or a list, such as <code>{"id":12</code>.
 */
final class StateDeltaEncoder {
    /** In a row. It bounds what a lost line costs, and the work to read one state. */
    private static final int MAX_DELTAS = 120;

    /** A shorter copy takes more text than it saves. */
    private static final int SHORTEST_COPY = 8;

    private static final int LONGEST_ANCHOR = 64;

    private final RecordByteBuffer base = new RecordByteBuffer();
    private final RecordByteBuffer delta = new RecordByteBuffer();

    /** A slot is 0, or an anchor's place in the base plus 1, negated if it is there twice. */
    private int[] anchors = new int[0];

    private int anchorSlots;
    private int deltasInARow;
    private boolean shortened;

    // The new state is text[start..end), and the comparison has reached text[at] and the base's byte `old`.
    private byte[] text = new byte[0];
    private int start;
    private int end;
    private int at;
    private int old;

    void forgetBase() {
        base.clear();
    }

    /** The record with a delta in place of its state, or the record itself where the state is better written whole. */
    RecordByteBuffer shorten(RecordByteBuffer record) {
        boolean blob = record.hasAt(record.stateFrom, ",\"blob\":\"");
        text = record.bytes();
        start = record.stateFrom + (blob ? 8 : 9);
        // A reader might take other text for a state that is repeated, is of the wrong type or has spaces around it.
        boolean plain = record.states == 1
                && (blob || record.hasAt(record.stateFrom, ",\"state\":{"))
                && text[record.stateTo - 1] == (blob ? '"' : '}');
        end = plain ? record.stateTo : start;
        shortened = plain && !base.isEmpty() && deltasInARow < MAX_DELTAS && writeDelta(record);
        return shortened ? delta : record;
    }

    /** The state that {@link #shorten} last saw has been written. */
    void keepBase() {
        deltasInARow = shortened ? deltasInARow + 1 : 0;
        base.clear();
        if (end > start) {
            base.append(text, start, end - start);
        }
    }

    private boolean writeDelta(RecordByteBuffer record) {
        delta.clear();
        delta.append(text, 0, record.stateFrom);
        delta.append(",\"stateDelta\":[");
        if (!addEdits(delta.length() + (end - start) / 4 * 3)) {
            return false;
        }
        delta.bytes()[delta.length() - 1] = ']';
        delta.append(text, end, record.length() - end);
        delta.states = 1;
        delta.traced = record.traced;
        return true;
    }

    private boolean addEdits(int limit) {
        int done = start;
        int oldDone = 0;
        at = start;
        old = 0;
        anchorSlots = 0;
        while (at < end) {
            int same = commonPrefix(text, at, old, Math.min(end - at, base.length() - old));
            if (same >= SHORTEST_COPY) {
                if (!addEdit(limit, done, at, old - oldDone, same)) {
                    return false;
                }
                done = at + same;
                oldDone = old + same;
            }
            at += same;
            old += same;
            if (at < end && !followAnchor()) {
                skipDifference();
            }
        }
        return addEdit(limit, done, end, base.length() - oldDone, 0);
    }

    private boolean addEdit(int limit, int from, int to, int skip, int copy) {
        if (delta.length() + to - from > limit) {
            return false;
        }
        delta.append('"');
        for (int next = from; next < to; next++) {
            delta.appendEscaped((char) text[next]);
        }
        delta.append("\",");
        delta.appendNumber(skip);
        delta.append(',');
        delta.appendNumber(copy);
        delta.append(',');
        return delta.length() <= limit;
    }

    private int commonPrefix(byte[] bytes, int from, int oldFrom, int most) {
        int differs = Arrays.mismatch(bytes, from, from + most, base.bytes(), oldFrom, oldFrom + most);
        return differs < 0 ? most : differs;
    }

    /** Moves both places past a difference: to where the texts agree again, or else each to its next comma. */
    private void skipDifference() {
        byte[] before = base.bytes();
        while (at + SHORTEST_COPY <= end
                && old + SHORTEST_COPY <= base.length()
                && text[at] != ','
                && before[old] != ',') {
            if (text[at] == before[old] && commonPrefix(text, at, old, SHORTEST_COPY) == SHORTEST_COPY) {
                return;
            }
            at++;
            old++;
        }
        if (old == base.length()) {
            at = end;
        }
        while (at < end && text[at] != ',') {
            at++;
        }
        while (old < base.length() && before[old] != ',') {
            old++;
        }
    }

    /** If the difference lies in an anchor that the base has exactly once, moves to the same byte there. */
    private boolean followAnchor() {
        int from = at;
        while (from > start && text[from - 1] != ',' && at - from < LONGEST_ANCHOR) {
            from--;
        }
        int length = anchorLength(from);
        if (length == 0) {
            return false;
        }
        if (anchorSlots == 0) {
            indexAnchors();
        }
        int place = anchors[slot(text, from, length)];
        if (place > 0) {
            old = place - 1 + at - from;
        }
        return place > 0;
    }

    /** With its closing comma, or 0 if no anchor begins here. */
    private int anchorLength(int from) {
        boolean opens = false;
        for (int next = from; next < end && next - from < LONGEST_ANCHOR; next++) {
            if (text[next] == ',') {
                return opens ? next + 1 - from : 0;
            }
            opens |= text[next] == '{' || text[next] == '[';
        }
        return 0;
    }

    /** The table stays at most half full, so a base that is nearly all anchors keeps only the first of them. */
    private void indexAnchors() {
        anchorSlots = Math.max(64, 2 * Integer.highestOneBit(base.length() / 16));
        if (anchors.length < anchorSlots) {
            anchors = new int[anchorSlots];
        }
        Arrays.fill(anchors, 0, anchorSlots, 0);
        byte[] before = base.bytes();
        int room = anchorSlots / 2;
        int from = 0;
        int opener = -1;
        for (int next = 0; room > 0 && next < base.length(); next++) {
            if (before[next] == '{' || before[next] == '[') {
                opener = next;
            } else if (before[next] == ',') {
                if (opener >= from && next - from < LONGEST_ANCHOR) {
                    int slot = slot(before, from, next + 1 - from);
                    room -= anchors[slot] == 0 ? 1 : 0;
                    anchors[slot] = anchors[slot] == 0 ? from + 1 : -Math.abs(anchors[slot]);
                }
                from = next + 1;
            }
        }
    }

    private int slot(byte[] bytes, int from, int length) {
        int hash = 0;
        for (int next = from; next < from + length; next++) {
            hash = (hash ^ bytes[next]) * 16777619;
        }
        int slot = hash & (anchorSlots - 1);
        while (anchors[slot] != 0) {
            int place = Math.abs(anchors[slot]) - 1;
            if (commonPrefix(bytes, from, place, Math.min(length, base.length() - place)) == length) {
                break;
            }
            slot = (slot + 1) & (anchorSlots - 1);
        }
        return slot;
    }
}
