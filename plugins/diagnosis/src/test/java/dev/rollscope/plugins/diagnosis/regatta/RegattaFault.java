package dev.rollscope.plugins.diagnosis.regatta;

/** What goes wrong on the last peer, and the cause that it should be given. */
public enum RegattaFault {
    NONE(null),
    WRONG_SCORE(null),
    WRONG_POSITION(null),
    REPEATED_TICK("frame-offset"),
    OTHER_SETTINGS("start-state"),
    GARBLED_INPUT("input-mismatch"),
    IGNORED_MISS("missed-rollback"),
    UNSAVED_FIELD("bad-restore"),
    SHORT_SNAPSHOT("join-state"),
    UNSTABLE_SORT("order"),
    LOCAL_SPAWN("entity-mismatch"),
    LOCAL_DESPAWN("entity-mismatch"),
    OTHER_ROUNDING("float-drift"),
    EXTRA_DRAW("rng-drift"),
    HASHED_ZOOM("local-in-hash"),
    HIDDEN_TIDE("unlogged-state");

    public final String cause;

    RegattaFault(String cause) {
        this.cause = cause;
    }
}
