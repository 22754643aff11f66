package dev.rollscope.plugins.match;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.plugins.match.events.StateChangeEventCriteria;
import dev.rollscope.plugins.match.scan.EventScanResult;
import dev.rollscope.plugins.match.scan.MatchEventScanner;
import dev.rollscope.plugins.match.scene.MatchAsSeenByPeer;
import dev.rollscope.session.LogSession;
import dev.rollscope.session.Workbench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Opens one peer's native log from text, in which single quotes stand for double ones. */
public final class MatchLogFixture implements AfterEachCallback {
    public static final String HEADER = "{'type':'header','peer':'ann','players':['0'],'tickRate':20,'inputDelay':1,"
            + "'names':{'1':'bob','2':'cho'}}";

    private final List<LogSession> sessions = new ArrayList<>();
    private final List<Path> files = new ArrayList<>();

    public Match open(String... lines) throws Exception {
        return session(lines).matches().getFirst();
    }

    public LogSession session(String... lines) throws Exception {
        Path file = Files.createTempFile("ann", ".jsonl");
        files.add(Files.writeString(file, String.join("\n", lines).replace('\'', '"') + "\n"));
        LogSession session = Workbench.load().open(List.of(file), List.of());
        sessions.add(session);
        session.read();
        return session;
    }

    public MatchAsSeenByPeer world(String... lines) throws Exception {
        Match match = open(lines);
        return MatchAsSeenByPeer.of(match, match.peers().getFirst(), List.of(), Map.of(), null);
    }

    public EventScanResult scan(String... lines) throws Exception {
        return new MatchEventScanner()
                .advance(world(lines), StateChangeEventCriteria.Choice.DEFAULT, 0, () -> true, () -> {});
    }

    @Override
    public void afterEach(ExtensionContext context) throws IOException {
        sessions.forEach(LogSession::close);
        for (Path file : files) {
            Files.delete(file);
        }
    }
}
