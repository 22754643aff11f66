package dev.rollscope.plugins.diagnosis.regatta;

/** How a game of {@link RegattaGameState} computes and logs. */
public record RegattaLogStyle(
        Arithmetic arithmetic, Entities entities, States states, boolean server, boolean readsBack) {
    public enum Arithmetic {
        DOUBLES,
        FLOATS,
        FIXED_POINT
    }

    public enum Entities {
        LIST_WITH_IDS,
        LIST_WITH_TAGS,
        MAP
    }

    public enum States {
        WHOLE,
        PATCHES,
        EVERY_TENTH,
        NONE
    }
}
