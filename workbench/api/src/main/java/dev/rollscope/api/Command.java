package dev.rollscope.api;

import dev.rollscope.model.PluginApi;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import java.util.List;

/**
 * A command such as {@code rollscope diff}, built in or from a plugin jar. It declares its arguments and help with
 * picocli's annotations, and they are filled in before {@link #run}. It must not use JavaFX.
 */
@PluginApi
public interface Command {
    /** Lower-case letters, digits and hyphens, starting with a letter. */
    String name();

    /** For a command that starts a program: takes that program's words off the arguments, and returns the rest. */
    default List<String> takeProgram(List<String> args) {
        return args;
    }

    ExitCode run(Workbench workbench, Terminal terminal) throws UserException;
}
