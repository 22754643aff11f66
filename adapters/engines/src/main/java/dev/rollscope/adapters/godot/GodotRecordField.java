package dev.rollscope.adapters.godot;

import dev.rollscope.adapters.godot.variant.GodotHashScope;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A top-level key of a record. Some carry a remote peer's id in their name, which is then the {@code peer}. */
record GodotRecordField(Key key, String peer) {
    private static final int LONGEST_ID = 20;

    enum Key {
        LOG_TYPE,
        PEER_ID,
        MATCH_INFO,
        TICK,
        STATE,
        INPUT,
        EVENT,
        FRAME_TYPE,
        START_TIME,
        END_TIME,
        INPUT_TICK,
        INPUT_COMPLETE_TICK,
        ROLLBACK_TICKS,
        SKIPPED,
        SKIP_REASON,
        BUFFER_UNDERRUN_MESSAGE,
        TIMINGS,
        FATAL_ERROR,
        FATAL_ERROR_MESSAGE,
        LAGS("peer_", ""),
        MESSAGE_SIZES("messages_sent_to_peer_", "_size"),
        TICKS_RECEIVED("remote_ticks_received_from_", ""),
        /** A game's own key, or one that says nothing new. */
        UNUSED;

        private final @Nullable String beforePeer;
        private final String afterPeer;

        Key() {
            this(null, "");
        }

        Key(@Nullable String beforePeer, String afterPeer) {
            this.beforePeer = beforePeer;
            this.afterPeer = afterPeer;
        }

        private @Nullable GodotRecordField match(String name) {
            if (beforePeer == null) {
                return name.equals(name().toLowerCase(Locale.ROOT)) ? new GodotRecordField(this, "") : null;
            }
            int idEnd = name.length() - afterPeer.length();
            if (idEnd <= beforePeer.length() || !name.startsWith(beforePeer) || !name.endsWith(afterPeer)) {
                return null;
            }
            String id = name.substring(beforePeer.length(), idEnd);
            return isPeerId(id) ? new GodotRecordField(this, id) : null;
        }
    }

    static GodotRecordField named(String name) {
        for (Key key : Key.values()) {
            GodotRecordField field = key.match(name);
            if (field != null) {
                return field;
            }
        }
        return new GodotRecordField(Key.UNUSED, "");
    }

    private static boolean isPeerId(String text) {
        for (int i = text.startsWith("-") ? 1 : 0; i < text.length(); i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') {
                return false;
            }
        }
        return text.length() <= LONGEST_ID;
    }

    /** The scope in which the field's value is read. */
    GodotHashScope scope() {
        return key == Key.INPUT ? GodotHashScope.PLAYERS : GodotHashScope.PLAIN;
    }
}
