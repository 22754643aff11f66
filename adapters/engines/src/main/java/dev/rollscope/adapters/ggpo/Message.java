package dev.rollscope.adapters.ggpo;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The messages that matter. They are sought anywhere in a line, since some of GGPO's, and a game's own, lack a line end. */
enum Message {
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
    /** What an endpoint sent or received, of which two kinds carry numbers that both sides log. */
    EXCHANGED("udpproto", "udpproto# \\| (send|recv) (?:sync-request \\(#\\)|game-compressed-input # \\(\\+ # bits)?");

    private static final Message[] ALL = values();

    private final String marker;
    private final Pattern pattern;

    /** In {@code fields}, a # stands for a captured number. */
    Message(String marker, String fields) {
        this.marker = marker;
        this.pattern = Pattern.compile(fields.replace("#", "(\\d{1,9})"));
    }

    static @Nullable Message in(String line) {
        for (Message message : ALL) {
            if (line.contains(message.marker)) {
                return message;
            }
        }
        return null;
    }

    /** Null if the line only resembles this message. */
    @Nullable
    Matcher fieldsIn(String line) {
        Matcher fields = pattern.matcher(line);
        return fields.find() ? fields : null;
    }
}
