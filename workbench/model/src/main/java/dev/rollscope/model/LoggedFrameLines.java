package dev.rollscope.model;

import dev.rollscope.model.value.Value;
import java.util.SequencedMap;

/** The lines or rows in which one frame was printed, in file order. Blank and comment lines are not counted. */
@PluginApi
public interface LoggedFrameLines {
    enum Ending {
        /** More of the log follows, or an end mark. */
        CLOSED,
        /** The file ends after the last line. */
        AFTER_LINE,
        /** The file ends with no line ending, so the last line itself may be cut. */
        WITHIN_LINE,
        /** Lines are known to be missing after these, and the adapter has reported it. */
        CUT
    }

    Ending ending();

    int lines();

    /** Parses only the first {@code lines} lines as a state, leaving out the frame's hash. */
    Value readFirst(int lines) throws UnreadableException;

    /** The text of a line, counted from 0, by column. A line that has no columns is one cell. */
    SequencedMap<String, String> cells(int line) throws UnreadableException;

    /** A problem of the severity {@code CUT} at this text's place. */
    Problem problem(String message);
}
