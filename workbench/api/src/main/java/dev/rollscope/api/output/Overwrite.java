package dev.rollscope.api.output;

/**
 * Which existing files the user has agreed to have replaced. Inputs never are.
 *
 * @param advice ends the message that refuses any other file
 */
public record Overwrite(Scope scope, String advice) {
    private static final String USE_FORCE = "Choose another name, or replace it with --force.";

    /** By {@code --force}, or by confirming in a save dialog. */
    public static final Overwrite FORCED = new Overwrite(Scope.ANY_FILE, "");

    public enum Scope {
        NOTHING,
        /** What Rollscope wrote as the same kind of output. */
        OWN_OUTPUT,
        ANY_FILE
    }

    public static Overwrite ownOutput(boolean force) {
        return force ? FORCED : new Overwrite(Scope.OWN_OUTPUT, USE_FORCE);
    }

    /** For output that may be the only copy of a match. */
    public static Overwrite onlyIfForced(boolean force) {
        return force ? FORCED : never(USE_FORCE);
    }

    public static Overwrite never(String advice) {
        return new Overwrite(Scope.NOTHING, advice);
    }
}
