package dev.rollscope.adapters.support.text;

/**
 * One line, without its ending. The buffer is the reader's own, and is overwritten once the listener returns.
 *
 * @param number counted from 1, blank lines included
 * @param offset where {@code from} lies in the file
 * @param terminated false only for a last line that has no newline
 */
@SuppressWarnings("ArrayRecordComponent") // A view: copying every line would slow indexing down.
public record LogLine(byte[] buffer, int from, int to, long number, long offset, boolean terminated) {
    public int length() {
        return to - from;
    }
}
