package dev.rollscope.adapters;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.session.LogSession;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import java.nio.file.Path;
import java.util.List;

/** Opens a file or folder with every adapter, as a user's logs are opened. */
public final class TestSessions {
    private TestSessions() {}

    public static LogSession read(Path path) throws UserException {
        LogSession session = Workbench.load().open(List.of(path), List.of());
        session.read();
        return session;
    }

    public static List<MatchAnalysis> analyse(Path path) throws UserException {
        try (LogSession session = read(path)) {
            return session.analyse();
        }
    }
}
