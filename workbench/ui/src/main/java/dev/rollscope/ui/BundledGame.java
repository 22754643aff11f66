package dev.rollscope.ui;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.model.PluginApi;
import java.util.List;

/** A game that comes with a plugin and carries out replay scripts. Found through {@link java.util.ServiceLoader}. */
@PluginApi
public interface BundledGame {
    /** Such as "the lab's game". */
    String name();

    /** Whether the logs say that they are of this game. It is then offered, and started only if the user chooses it. */
    boolean played(Match match);

    /** The command as a user types it. */
    String commandLine();

    /** What is started for that command, wherever Rollscope is installed. */
    List<String> command();
}
