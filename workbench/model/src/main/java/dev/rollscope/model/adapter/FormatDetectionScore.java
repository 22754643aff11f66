package dev.rollscope.model.adapter;

import dev.rollscope.model.PluginApi;
import java.util.Set;

/**
 * How much a file looks like a log in a format that has no signature. A settings file is JSON too, so only the most
 * convincing group of similar files is read, and none if an adapter claims other logs there.
 *
 * @param fields some of the field names in the file, used to find similar files
 * @param partial whether only the start of the file was seen, so that it may have many more fields
 */
@PluginApi
public record FormatDetectionScore(Strength strength, Set<String> fields, boolean partial) {
    /** In rising order. */
    public enum Strength {
        /** Not a peer's log, but useful next to one, such as a table of inputs. */
        COMPANION,
        /** Only its syntax fits. It counts as a log if a similar file exists. */
        FORM_ONLY,
        /** It has a frame number. */
        HAS_FRAME,
        /** It has a frame number and a hash or state. */
        HAS_FRAME_AND_RESULT,
        /** It holds the logs of several peers. */
        WHOLE_MATCH
    }

    /** Whether the two have most of their fields in common. */
    public boolean sharesFieldsWith(FormatDetectionScore other) {
        long shared = fields.stream().filter(other.fields::contains).count();
        long all = fields.size() + other.fields.size() - shared;
        boolean startOfOther = (partial && shared == fields.size()) || (other.partial && shared == other.fields.size());
        return 2 * shared > all || (shared > 0 && (startOfOther || (partial && other.partial)));
    }
}
