package dev.rollscope.adapters.support.text;

/** Text that cannot be read. The message is one plain sentence for the user, without the file or the line. */
public final class MalformedTextException extends Exception {
    public MalformedTextException(String message) {
        super(message, null, false, false);
    }

    /** For invalid JSON in a range. If the range contains zero bytes, those are reported as the cause instead. */
    public static MalformedTextException inJson(
            byte[] bytes, int lineStart, int from, int to, int position, String cause) {
        int zero = FastByteSearch.indexOf(bytes, from, to, '\0');
        return zero >= 0
                ? at(bytes, lineStart, zero, "the text is overwritten with zeros")
                : at(bytes, lineStart, Math.clamp(position, from, to), cause);
    }

    /** A cause that lies at {@code position} of UTF-8 bytes whose line, or first line, begins at {@code lineStart}. */
    public static MalformedTextException at(byte[] bytes, int lineStart, int position, String cause) {
        int line = 1;
        int column = 1;
        for (int at = lineStart; at < position; at++) {
            boolean continuesCharacter = (bytes[at] & 0xC0) == 0x80;
            column = bytes[at] == '\n' ? 1 : column + (continuesCharacter ? 0 : 1);
            line += bytes[at] == '\n' ? 1 : 0;
        }
        return new MalformedTextException(
                cause + " near " + (line > 1 ? "line " + line + ", " : "") + "column " + column);
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
