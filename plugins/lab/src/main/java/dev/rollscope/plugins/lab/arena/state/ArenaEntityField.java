package dev.rollscope.plugins.lab.arena.state;

/** A column of the state. Every value takes one int; a float is kept as its bits. */
public enum ArenaEntityField {
    ID("id"),
    PLAYER("player"),
    TEAM("team"),
    X("x"),
    Y("y"),
    VX("vx"),
    VY("vy"),
    HP("hp"),
    MAX_HP("maxHp"),
    MANA("mana"),
    COOLDOWN("cooldown"),
    RESPAWN("respawnIn"),
    HASTE("haste"),
    XP("xp"),
    GOLD("gold"),
    KILLS("kills"),
    DEATHS("deaths"),
    TARGET("target"),
    OWNER("owner"),
    TTL("ttl"),
    TICK("tick"),
    NEXT_ID("nextId"),
    NEXT_WAVE("nextWaveIn"),
    COMBAT("combat"),
    SPAWNING("spawning"),
    ZOOM("zoom");

    final String key;

    ArenaEntityField(String key) {
        this.key = key;
    }
}
