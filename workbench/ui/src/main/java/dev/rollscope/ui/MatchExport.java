package dev.rollscope.ui;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.model.PluginApi;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.ProtectedFiles;
import java.nio.file.Path;

/** A button beside the verdict that saves something from the match. Found through {@link java.util.ServiceLoader}. */
@PluginApi
public interface MatchExport {

    /** The button's text, such as "Save report". */
    String title();

    /** Orders the buttons from the left. */
    int rank();

    /** The name of the file or new folder that the dialog suggests. */
    String suggestedName(MatchAnalysis analysis, long frame);

    /**
     * Runs off the JavaFX thread. The user has chosen the target, and agreed to replace it if it is a file that exists.
     *
     * @param frame where the cursor is
     * @return a sentence on what was saved
     */
    String write(MatchAnalysis analysis, long frame, Path target, ProtectedFiles inputs) throws UserException;
}
