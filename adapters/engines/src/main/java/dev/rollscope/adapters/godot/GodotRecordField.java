package dev.rollscope.adapters.godot;

import dev.rollscope.adapters.godot.variant.GodotHashedKeyRules;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A top-level key of a record. Some keys name a remote peer, as {@code peer_2} does; else {@code peer} is empty. */
record GodotRecordField(FieldKey key, String peer) {
    private static final GodotRecordField UNUSED = new GodotRecordField(FieldKey.UNUSED, "");
    private static final Pattern PEER_ID = Pattern.compile("(?<=_)-?[0-9]{1,20}");
    private static final Map<String, FieldKey> KEYS = keysByName();

    enum FieldKey {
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
        LAGS,
        MESSAGE_SIZES,
        TICKS_RECEIVED,
        /** A key of the game's own, or one that adds nothing. */
        UNUSED
    }

    /** A # stands for a peer's id. */
    private static Map<String, FieldKey> keysByName() {
        Map<String, FieldKey> keys = new HashMap<>();
        for (FieldKey key : FieldKey.values()) {
            String name = switch (key) {
                case LAGS -> "peer_#";
                case MESSAGE_SIZES -> "messages_sent_to_peer_#_size";
                case TICKS_RECEIVED -> "remote_ticks_received_from_#";
                default -> key.name().toLowerCase(Locale.ROOT);
            };
            keys.put(name, key);
        }
        return keys;
    }

    static GodotRecordField named(String name) {
        Matcher id = PEER_ID.matcher(name);
        String peer = id.find() ? id.group().intern() : "";
        FieldKey key = name.contains("#") ? null : KEYS.get(id.replaceFirst("#"));
        return key == null ? UNUSED : new GodotRecordField(key, peer);
    }

    GodotHashedKeyRules scope() {
        return key == FieldKey.INPUT ? GodotHashedKeyRules.PLAYERS : GodotHashedKeyRules.PLAIN;
    }
}
