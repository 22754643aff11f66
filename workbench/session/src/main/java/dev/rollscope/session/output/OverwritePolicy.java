package dev.rollscope.session.output;

import dev.rollscope.model.PluginApi;

/** Which existing files output may replace. Files that are being read are never replaced.
 *
 * @param advice ends the message that refuses any other file
 */
@PluginApi
public record OverwritePolicy(Scope scope, String advice) {
    private static final String USE_FORCE = "Choose another name, or replace it with --force.";

    /** By {@code --force}, or by confirming in a save dialog. */
    public static final OverwritePolicy FORCED = new OverwritePolicy(Scope.ANY_FILE, "");

    public enum Scope {
        NOTHING,
        /** Only a file that Rollscope wrote, of the same kind. */
        OWN_OUTPUT,
        ANY_FILE
    }

    public static OverwritePolicy ownOutput(boolean force) {
        return force ? FORCED : new OverwritePolicy(Scope.OWN_OUTPUT, USE_FORCE);
    }

    /** For output that may be the only copy of a match. */
    public static OverwritePolicy onlyIfForced(boolean force) {
        return force ? FORCED : never(USE_FORCE);
    }

    public static OverwritePolicy never(String advice) {
        return new OverwritePolicy(Scope.NOTHING, advice);
    }
}
