package dev.rollscope.match;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.api.Session;
import dev.rollscope.api.Workbench;
import dev.rollscope.match.story.Story;
import dev.rollscope.match.story.Survey;
import dev.rollscope.match.story.Watch;
import dev.rollscope.match.world.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Opens one peer's native log from text, in which single quotes stand for double ones. */
public final class Logs implements AfterEachCallback {
    public static final String HEADER = "{'type':'header','peer':'ann','players':['0'],'tickRate':20,'inputDelay':1,"
            + "'names':{'1':'bob','2':'cho'}}";

    private final List<Session> sessions = new ArrayList<>();
    private final List<Path> files = new ArrayList<>();

    public Match open(String... lines) throws Exception {
        Path file = Files.createTempFile("ann", ".jsonl");
        files.add(Files.writeString(file, String.join("\n", lines).replace('\'', '"') + "\n"));
        Session session = Workbench.load().open(List.of(file), List.of());
        sessions.add(session);
        session.read();
        return session.matches().getFirst();
    }

    public World world(String... lines) throws Exception {
        Match match = open(lines);
        return World.of(match, match.peers().getFirst(), List.of(), Map.of(), null);
    }

    public Story story(String... lines) throws Exception {
        return new Survey().advance(world(lines), Watch.Wish.OPEN, 0, () -> true, () -> {});
    }

    @Override
    public void afterEach(ExtensionContext context) throws IOException {
        sessions.forEach(Session::close);
        for (Path file : files) {
            Files.delete(file);
        }
    }
}
