package dev.rollscope.api;

import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;

/**
 * One word of the command line, such as {@code diff}. Found through {@link java.util.ServiceLoader}. Its arguments
 * and its help are declared with picocli's annotations, and are filled in before {@link #run}. It must not need JavaFX.
 */
public interface Command {
    String name();

    ExitCode run(Workbench workbench, Terminal terminal) throws UserException;
}
