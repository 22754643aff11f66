package dev.rollscope.plugins.match.events;

/** What became of an event. */
public enum EventRollbackOutcome {
    HAPPENED("happened"),
    /** It first appeared in a resimulation. */
    LATE("seen late"),
    UNCONFIRMED("unconfirmed"),
    CANCELLED("cancelled"),
    /** Undone by a rollback, whose resimulation has the same event on another frame. */
    MOVED("moved"),
    /** Undone by a rollback, whose resimulation has it on the same frame with other values. */
    CHANGED("changed");

    private final String label;

    EventRollbackOutcome(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    /** A moved or changed event is not drawn, since its replacement is. */
    public boolean showsOnMap() {
        return this != MOVED && this != CHANGED;
    }

    public boolean happened() {
        return this == HAPPENED || this == LATE;
    }

    /** Whether a rollback undid it, with or without a replacement. */
    public boolean isUndone() {
        return this == CANCELLED || this == MOVED || this == CHANGED;
    }
}
