package dev.rollscope.plugins.lab.match.setup;

import dev.rollscope.plugins.lab.arena.state.ArenaBug;
import dev.rollscope.plugins.lab.netcode.config.NamedEnumOption;
import dev.rollscope.plugins.lab.netcode.config.NetcodeBug;

/** A bug to switch on. The first twelve have the ids of the causes that a diagnosis should name. */
public enum InjectableFault implements NamedEnumOption {
    FRAME_OFFSET(NetcodeBug.Kind.SWALLOWED_TICK, "The client skips a frame and applies all later inputs a frame late"),
    START_STATE(ArenaBug.Kind.MODDED_HEALTH, "A modded build gives heroes or minions more health"),
    INPUT_MISMATCH(NetcodeBug.Kind.LOST_INPUT_BIT, "The decoder loses a bit of the other players' inputs"),
    MISSED_ROLLBACK(NetcodeBug.Kind.SHORT_ROLLBACK, "Rollbacks start one frame after the misprediction"),
    BAD_RESTORE(ArenaBug.Kind.FIELD_NOT_RESTORED, "A rollback does not restore the heroes' mana or cooldowns"),
    JOIN_STATE(ArenaBug.Kind.FIELD_NOT_JOINED, "The player drops, and rejoins without the heroes' experience or gold"),
    ORDER(ArenaBug.Kind.UNSTABLE_REMOVAL, "Removing from a list moves its last element into the hole"),
    ENTITY_MISMATCH(ArenaBug.Kind.EFFECTS_OWN_ENTITIES, "Local effects spawn a real projectile or cull a real minion"),
    FLOAT_DRIFT(ArenaBug.Kind.FUSED_MULTIPLY_ADD, "Another platform fuses the storm's multiplications and additions"),
    RNG_DRIFT(ArenaBug.Kind.SHAKE_USES_SHARED_RANDOM, "Camera shake draws from a shared generator"),
    LOCAL_IN_HASH(ArenaBug.Kind.ZOOM_IN_HASH, "The hash covers the camera's zoom, and the player zooms in"),
    UNLOGGED_STATE(ArenaBug.Kind.FOOTPRINTS_IN_TERRAIN, "Local footprints change the terrain, which is not logged"),
    CHEAT(ArenaBug.Kind.CHEAT, "The player adds to their own gold or health"),
    HASH_MISSES_A_FIELD(ArenaBug.Kind.MANA_NOT_HASHED, "Mana comes back too fast, and the hash leaves mana out"),
    LOGIC_BUG(ArenaBug.Kind.DOUBLE_ARMOUR, "Armour is taken off each hit twice"),
    ATTRIBUTE_LOST(NetcodeBug.Kind.UNPACKED_UPDATE, "The server treats an attribute update as sent without sending it"),
    ATTRIBUTE_MISADDRESSED(NetcodeBug.Kind.IGNORED_OWNER, "The server sends the player everyone's private gold");

    final NetcodeBug.Kind inNetcode;
    final ArenaBug.Kind inGame;
    private final String description;

    InjectableFault(NetcodeBug.Kind kind, String description) {
        inNetcode = kind;
        inGame = ArenaBug.Kind.NONE;
        this.description = description;
    }

    InjectableFault(ArenaBug.Kind kind, String description) {
        inNetcode = NetcodeBug.Kind.NONE;
        inGame = kind;
        this.description = description;
    }

    public String description() {
        return description;
    }

    /** False for the faults that only affect replicated attributes. */
    public boolean desyncs() {
        return this != ATTRIBUTE_LOST && this != ATTRIBUTE_MISADDRESSED;
    }

    /** A fault, the player who has it and the frame on which it is switched on. It may take effect later. */
    public record Planted(InjectableFault fault, int player, int fromFrame) {
        /** The name of the peer that has it. */
        public String peer() {
            return LabMatchSettings.PLAYER_NAMES.get(player);
        }
    }
}
