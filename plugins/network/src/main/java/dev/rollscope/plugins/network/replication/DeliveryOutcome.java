package dev.rollscope.plugins.network.replication;

/** What became of one update at one peer, from the best to the worst. */
public enum DeliveryOutcome {
    DELIVERED("arrived"),
    /** The peer already had this value. */
    HELD("already held"),
    SUPERSEDED("superseded"),
    REPAIRED("repaired by a full sync"),
    IN_FLIGHT("in flight at the end"),
    LINK_DOWN("link down"),
    IN_GAP("in a gap"),
    /** The receiver's log is absent, begins later, is untrusted, or has no such records. */
    NOT_LOGGED("not logged"),
    /** A later update or a full sync replaced it, but only after it was overdue on a working link. */
    STALE("left stale"),
    NOT_APPLIED("never applied"),
    MISADDRESSED("misaddressed"),
    WRONG_WAY("wrong way"),
    LOST("lost");

    private final String label;

    DeliveryOutcome(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    public boolean isFault() {
        return compareTo(STALE) >= 0;
    }

    /** Whether the logs cannot tell if it would have arrived. */
    public boolean isUnknown() {
        return compareTo(IN_FLIGHT) >= 0 && !isFault();
    }
}
