package dev.rollscope.adapters.ggpo;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rollscope.adapters.support.text.LogLine;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The messages of GGPO's log that are read. One may start anywhere in a line, since some messages, both GGPO's and the
 * game's, have no line ending.
 */
enum GgpoMessage {
    BOUND("udp | binding udp socket", "udp \\| binding udp socket"),
    SAVED("=== Saved", "=== Saved frame info # \\(size: # +checksum: (\\p{XDigit}{8})\\)"),
    LOADED("=== Loading", "=== Loading frame info # \\(size: # +checksum: \\p{XDigit}{8}\\)"),
    CONFIRMED("last confirmed frame in p2p", "backend is (-?\\d{1,10})\\."),
    LOCAL("Sending undelayed local", "local frame # to queue (\\d)\\."),
    DECODED(" to emu queue ", "frame # to emu queue (\\d) \\(\\(frame:\\d+ size:\\d+([ \\d]*)\\)\\)"),
    OFFERED("| adding input frame", "q(\\d) \\| adding input frame number # "),
    PADDING("| Adding padding", "q(\\d) \\| Adding padding"),
    STORED("| adding delayed", "q(\\d) \\| adding delayed input frame number # "),
    PREDICTING("| basing new prediction", "q(\\d) \\| basing new prediction frame from (nothing|previously)"),
    USED("| returning ", "q(\\d) \\| returning (confirmed|prediction) frame number"),
    STALLED("reached prediction barrier", "barrier"),
    DISCONNECTED("Changing queue ", "queue (\\d) local connect status for last frame from -?\\d+ to (-?\\d{1,9}) on"),
    DATAGRAM_OUT("udp | sent packet", "length # to ([^ ]+) "),
    DATAGRAM_IN("udp | recvfrom returned", "\\(len:# +from:([^)]+)\\)"),
    OUT_OF_ORDER("| dropping out of order", "udpproto# "),
    SENT("| send ", GgpoMessage.PACKET_FIELDS),
    RECEIVED("| recv ", GgpoMessage.PACKET_FIELDS);

    /** Handshakes and input packets carry numbers that both the sender and the receiver log. */
    private static final String PACKET_FIELDS =
            "udpproto# \\| (send|recv) (?:sync-request \\(#\\)|game-compressed-input # \\(\\+ # bits)?";

    private static final GgpoMessage[] ALL = values();
    private static final int HINT_BITS = 12;

    /**
     * A filter that spares most lines a text search. It maps a hash of four bytes to a bit set of the messages that
     * have those bytes within the first seven of their marker. So a line need only be probed at every fourth byte.
     */
    private static final int[] HINTS = new int[1 << HINT_BITS];

    static {
        for (int bit = 0; bit < ALL.length; bit++) {
            for (int at = 0; at < Integer.BYTES; at++) {
                HINTS[hash(ALL[bit].marker.getBytes(ISO_8859_1), at)] |= 1 << bit;
            }
        }
    }

    final String marker;
    private final Pattern pattern;

    /** In {@code fields}, a # stands for a captured number. */
    GgpoMessage(String marker, String fields) {
        this.marker = marker;
        this.pattern = Pattern.compile(fields.replace("#", "(\\d{1,9})"));
    }

    private static int hash(byte[] bytes, int at) {
        int word = bytes[at] + (bytes[at + 1] << 8) + (bytes[at + 2] << 16) + (bytes[at + 3] << 24);
        return (word * 0x9E3779B1) >>> (Integer.SIZE - HINT_BITS);
    }

    /** The first message whose marker is in the line. Most lines have none. */
    static @Nullable GgpoMessage find(LogLine line) {
        int hinted = 0;
        for (int at = line.from(); at + Integer.BYTES <= line.to(); at += Integer.BYTES) {
            hinted |= HINTS[hash(line.buffer(), at)];
        }
        String text = hinted == 0 ? "" : text(line);
        for (; hinted != 0; hinted &= hinted - 1) {
            GgpoMessage message = ALL[Integer.numberOfTrailingZeros(hinted)];
            if (text.contains(message.marker)) {
                return message;
            }
        }
        return null;
    }

    static String text(LogLine line) {
        return new String(line.buffer(), line.from(), line.length(), ISO_8859_1);
    }

    /** Null if the line only resembles this message. */
    @Nullable
    Matcher fieldsIn(String line) {
        Matcher fields = pattern.matcher(line);
        return fields.find() ? fields : null;
    }
}
