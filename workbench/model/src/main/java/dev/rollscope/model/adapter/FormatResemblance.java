package dev.rollscope.model.adapter;

import java.util.Set;

/**
 * How a file resembles a format without a signature. A settings file is JSON too, so whether it is read depends on the
 * files around it: only the most convincing set of like files is, and none beside logs that an adapter claims.
 *
 * @param fields some of the names in the file, by which its like are found
 * @param partial whether the file was cut or more of it follows, so that it may have many more fields
 */
public record FormatResemblance(Strength strength, Set<String> fields, boolean partial) {
    /** In rising order. */
    public enum Strength {
        /** No peer's log, but of use beside some, as a table of inputs is. */
        COMPANION,
        /** Only its form fits. It is a log if it has a like. */
        FORM_ONLY,
        /** It has a frame number. */
        HAS_FRAME,
        /** It has a frame number and what peers are compared by. */
        HAS_FRAME_AND_RESULT,
        /** It holds the logs of several peers. */
        WHOLE_MATCH
    }

    /** Whether the two have most of their fields in common. */
    public boolean sharesFieldsWith(FormatResemblance other) {
        long shared = fields.stream().filter(other.fields::contains).count();
        long all = fields.size() + other.fields.size() - shared;
        boolean startOfOther = (partial && shared == fields.size()) || (other.partial && shared == other.fields.size());
        return 2 * shared > all || (shared > 0 && (startOfOther || (partial && other.partial)));
    }
}
