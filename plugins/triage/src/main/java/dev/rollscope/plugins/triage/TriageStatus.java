package dev.rollscope.plugins.triage;

import dev.rollscope.analysis.Verdict;

/** How a match came out, worst first. */
public enum TriageStatus {
    DESYNC("desync", "Desync"),
    UNREADABLE("unreadable", "Unreadable"),
    INCONCLUSIVE("inconclusive", "Inconclusive"),
    IN_SYNC("in-sync", "In sync");

    private final String key;
    private final String title;

    TriageStatus(String key, String title) {
        this.key = key;
        this.title = title;
    }

    static TriageStatus of(Verdict verdict) {
        return switch (verdict) {
            case Verdict.InSync _ -> IN_SYNC;
            case Verdict.Desync _ -> DESYNC;
            case Verdict.Inconclusive _ -> INCONCLUSIVE;
        };
    }

    /** The word that JSON and JUnit XML use. */
    public String key() {
        return key;
    }

    public String title() {
        return title;
    }

    public boolean isDecided() {
        return this == DESYNC || this == IN_SYNC;
    }
}
