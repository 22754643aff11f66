package dev.rollscope.plugins.match.events;

/** What became of an event. */
public enum EventOutcome {
    HAPPENED("happened"),
    /** It came in with a rollback. */
    LATE("seen late"),
    UNCONFIRMED("unconfirmed"),
    CANCELLED("cancelled"),
    /** The rollback that took it away put it on another frame. */
    MOVED("moved"),
    /** The rollback that took it away put another version on its frame. */
    CHANGED("changed");

    private final String label;

    EventOutcome(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    /** One that moved or changed shows as what it became. */
    public boolean showsOnMap() {
        return this != MOVED && this != CHANGED;
    }

    /** Whether a rollback took it away, with or without a replacement. */
    public boolean isUndone() {
        return this == CANCELLED || this == MOVED || this == CHANGED;
    }
}
