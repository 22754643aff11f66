package dev.rollscope.plugins.lab.arena.state;

/** A bug that can be switched on in one peer's game. The other peers have it from frame {@link #NEVER}, since a
 * bug in the hash function must be in every peer's.
 *
 * @param variant chooses between the two forms that some bugs have
 */
public record ArenaBug(Kind kind, int fromFrame, boolean variant) {
    public static final int NEVER = Integer.MAX_VALUE;
    public static final ArenaBug NONE = new ArenaBug(Kind.NONE, 0, false);

    public enum Kind {
        NONE,
        /** A mod gives heroes, or minions, more health. */
        MODDED_HEALTH,
        /** A rollback leaves the heroes' mana, or their cooldowns, as they were. */
        FIELD_NOT_RESTORED,
        /** The heroes' experience, or their gold, is not taken from the server's snapshot. */
        FIELD_NOT_JOINED,
        /** Removing from a list moves the last element into the hole. */
        UNSTABLE_REMOVAL,
        /** The local effects spawn a real projectile, or destroy the minion furthest from the camera. */
        EFFECTS_OWN_ENTITIES,
        /** The compiler fuses the storm's multiplications and additions. */
        FUSED_MULTIPLY_ADD,
        /** Camera shake draws from a shared generator. */
        SHAKE_USES_SHARED_RANDOM,
        /** The hash covers the camera's zoom, and this player zooms in. */
        ZOOM_IN_HASH,
        /** Footprints, which should be decals, are dug into the terrain. The log does not hold the terrain. */
        FOOTPRINTS_IN_TERRAIN,
        /** The player adds to their own gold, or health. */
        CHEAT,
        /** The hash leaves out mana, and mana comes back twice as fast here. */
        MANA_NOT_HASHED,
        /** Armour is taken off each hit twice. */
        DOUBLE_ARMOUR
    }
}
