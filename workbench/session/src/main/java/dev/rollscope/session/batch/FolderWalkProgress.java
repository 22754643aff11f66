package dev.rollscope.session.batch;

import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.analysis.text.Wording;

/** How far a survey has come. {@code done} of {@code total} files are through the stage. */
public record FolderWalkProgress(Stage stage, int done, int total) {
    public enum Stage {
        FINDING,
        READING,
        PAIRING,
        COMPARING
    }

    /** From 0 to 1, or negative where that is not known. */
    public double share() {
        return total == 0 ? -1 : (double) done / total;
    }

    public String text() {
        String files = NumberFormatter.whole(done) + " of " + Wording.count(total, "log");
        return switch (stage) {
            case FINDING -> "Finding logs";
            case READING -> "Read " + files;
            case PAIRING -> "Pairing logs that have no match id";
            case COMPARING -> "Compared " + files;
        };
    }
}
