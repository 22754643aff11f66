package dev.rollscope.session;

import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.OutputFile;
import dev.rollscope.session.settings.IgnoreRules;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The graphical workbench. Found through {@link java.util.ServiceLoader}, so that no command ever loads it. */
public interface WorkbenchWindowLauncher {

    /**
     * What to show first.
     *
     * @param view the name of a perspective
     * @param screenshot where to save a picture of the loaded window, which then closes
     * @param size in pixels, as WIDTHxHEIGHT
     */
    record Request(
            List<Path> paths,
            IgnoreRules ignored,
            boolean follow,
            OptionalLong frame,
            @Nullable String view,
            @Nullable OutputFile screenshot,
            @Nullable String size,
            @Nullable String theme) {}

    /** Starts JavaFX early, while the arguments are still being read. Any thread may call it. */
    void warmUp() throws UserException;

    /** Returns once the window has closed. */
    void show(Workbench workbench, Request request) throws UserException;

    /** Paints a match off screen, to train the JVM's ahead-of-time cache. Fails without a display. */
    void rehearse(Workbench workbench, Path match) throws UserException;
}
