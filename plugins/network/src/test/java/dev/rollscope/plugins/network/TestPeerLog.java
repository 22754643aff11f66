package dev.rollscope.plugins.network;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.session.LogSession;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The text of one peer's native log, written as the peer plays on. Single quotes stand for double ones. */
public final class TestPeerLog {
    private final String name;
    private final StringBuilder text = new StringBuilder();
    private int next;

    /** At 20 frames a second. {@code header} holds further fields, each after a comma. */
    public TestPeerLog(String name, String header) {
        this.name = name;
        line("{'type':'header','match':'m','tickRate':20,'peer':'" + name + "'" + header + "}");
    }

    public TestPeerLog line(String json) {
        text.append(json.replace('\'', '"')).append('\n');
        return this;
    }

    /** Runs every frame up to this one. */
    public TestPeerLog at(int frame) {
        for (; next <= frame; next++) {
            line("{'frame':" + next + ",'t':" + 50 * next + "}");
        }
        return this;
    }

    /** The frames before this one are not in the log. */
    public TestPeerLog skipTo(int frame) {
        next = frame;
        return at(frame);
    }

    public TestPeerLog sync(String op, String path, Object value, String more) {
        return line("{'type':'sync','frame':" + (next - 1) + ",'t':" + 50 * (next - 1) + ",'op':'" + op + "','path':'"
                + path + "','value':" + value + more + "}");
    }

    public TestPeerLog set(String path, Object value) {
        return sync("set", path, value, "");
    }

    public TestPeerLog send(String path, Object value, String to, int batch) {
        return sync("send", path, value, ",'peer':'" + to + "','batch':" + batch + ",'bytes':3");
    }

    /** Receives and applies. */
    public TestPeerLog take(String path, Object value, String from, int batch) {
        String more = ",'peer':'" + from + "','batch':" + batch;
        return sync("receive", path, value, more).sync("apply", path, value, more);
    }

    public TestPeerLog packet(String direction, String peer, String more) {
        return line("{'type':'packet','dir':'" + direction + "','peer':'" + peer + "','bytes':100" + more + "}");
    }

    public TestPeerLog mark(String name) {
        return line("{'type':'mark','name':'" + name + "'}");
    }

    /** Writes the logs into a folder of their own within {@code scratch}, and reads them back. */
    public static Match match(Path scratch, TestPeerLog... logs) {
        return analysis(scratch, logs).match();
    }

    public static MatchAnalysis analysis(Path scratch, TestPeerLog... logs) {
        try {
            Path folder = Files.createTempDirectory(scratch, "match");
            for (TestPeerLog log : logs) {
                Files.writeString(folder.resolve(log.name + ".jsonl"), log.text);
            }
            try (LogSession session = Workbench.load().open(List.of(folder), List.of())) {
                session.read();
                return session.analyse().getFirst();
            }
        } catch (IOException | UserException e) {
            throw new AssertionError(e);
        }
    }
}
