package dev.rollscope.adapters.support;

/** Text that cannot be read. The message is one plain sentence for the user, without the file or the line. */
public final class MalformedException extends Exception {
    public MalformedException(String message) {
        super(message, null, false, false);
    }

    /** A cause that lies at {@code position} of UTF-8 bytes whose line begins at {@code lineStart}. */
    public static MalformedException at(byte[] bytes, int lineStart, int position, String cause) {
        int column = 1;
        for (int at = lineStart; at < position; at++) {
            boolean continuesCharacter = (bytes[at] & 0xC0) == 0x80;
            column += continuesCharacter ? 0 : 1;
        }
        return new MalformedException(cause + " near column " + column);
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
