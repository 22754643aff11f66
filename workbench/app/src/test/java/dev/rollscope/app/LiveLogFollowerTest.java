package dev.rollscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.Divergence;
import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.Verdict;
import dev.rollscope.session.LiveLogFollower;
import dev.rollscope.session.LogSession;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiveLogFollowerTest {
    @TempDir
    Path folder;

    private TestLogWriter logs;
    private LiveLogFollower follower;

    @BeforeEach
    void start() {
        logs = new TestLogWriter(folder);
        follower = new LiveLogFollower(Workbench.load(), List.of(folder), List.of());
    }

    @AfterEach
    void stop() {
        follower.close();
    }

    private static String run(int frames, int seed) {
        return TestLogWriter.passes(frames, frame -> "{'x':" + (seed + frame) + "}");
    }

    private MatchAnalysis polled() throws UserException {
        assertThat(follower.poll()).isTrue();
        return MatchAnalysis.mostRelevant(follower.session().analyse());
    }

    private void overwrite(String file, String text) throws IOException {
        Files.writeString(folder.resolve(file), text.replace('\'', '"'));
    }

    @Test
    void itWaitsForLogsAndTakesInPeersAsTheyAppear() throws IOException, UserException {
        assertThat(follower.poll()).isFalse();
        logs.append("ann.jsonl", "");
        assertThat(follower.poll()).isFalse();
        logs.append("ann.jsonl", run(5, 0));
        assertThat(polled().verdict()).isInstanceOf(Verdict.Inconclusive.class);
        logs.append("bob.jsonl", run(5, 0));
        assertThat(polled().verdict().headline()).startsWith("In sync over frames 0 to 4");
        assertThat(follower.poll()).isFalse();
    }

    /** A number that is cut after its first digits would read as another number. */
    @Test
    void aLogCutAtAnyByteGivesNoDesyncAndIsNeverReadTwice() throws IOException, UserException {
        String text = run(12, 1000);
        int firstLine = text.indexOf('\n') + 1;
        logs.append("ann.jsonl", text);
        logs.append("bob.jsonl", text.substring(0, firstLine));
        polled();
        LogSession first = follower.session();
        for (int at = firstLine; at < text.length(); at++) {
            logs.append("bob.jsonl", text.substring(at, at + 1));
            MatchAnalysis analysis = polled();
            long lines = text.substring(0, at + 1)
                    .chars()
                    .filter(character -> character == '\n')
                    .count();
            assertThat(analysis.verdict()).isInstanceOf(lines > 6 ? Verdict.InSync.class : Verdict.Inconclusive.class);
            assertThat(analysis.problems()).isEmpty();
            assertThat(analysis.comparison().coverage().orElseThrow().compared())
                    .isEqualTo(lines);
        }
        assertThat(follower.session()).isSameAs(first);
    }

    @Test
    void aDesyncShowsOnceBothPeersHaveWrittenIt() throws IOException, UserException {
        logs.append("ann.jsonl", run(5, 0));
        logs.append("bob.jsonl", run(5, 0));
        polled();
        logs.append("ann.jsonl", "{'frame':5,'confirmed':5,'state':{'x':5}}\n");
        assertThat(polled().divergence()).isEmpty();
        logs.append("bob.jsonl", "{'frame':5,'confirmed':5,'state':{'x':6}}\n");
        assertThat(polled().divergence().map(Divergence::frame)).contains(5L);
    }

    @Test
    void aNewRunIsNeverComparedWithTheOldOne() throws IOException, UserException {
        logs.append("ann.jsonl", run(5, 0));
        logs.append("bob.jsonl", run(5, 0));
        polled();
        overwrite("ann.jsonl", "");
        assertThat(follower.poll()).isFalse();
        logs.append("ann.jsonl", run(9, 100));
        MatchAnalysis halfway = polled();
        assertThat(halfway.verdict()).isInstanceOf(Verdict.Inconclusive.class);
        assertThat(halfway.problems()).singleElement().asString().contains("bob.jsonl", "left out");
        overwrite("bob.jsonl", run(9, 100));
        assertThat(polled().verdict().headline()).startsWith("In sync over frames 0 to 8");
    }

    @Test
    void aLongerCopyMovedIntoPlaceIsTheSameRun(@TempDir Path elsewhere) throws IOException, UserException {
        logs.append("ann.jsonl", run(9, 0));
        logs.append("bob.jsonl", run(5, 0));
        polled();
        Files.move(
                new TestLogWriter(elsewhere).append("copy", run(9, 0)),
                folder.resolve("bob.jsonl"),
                StandardCopyOption.REPLACE_EXISTING);
        assertThat(polled().verdict().headline()).startsWith("In sync over frames 0 to 8");
    }

    @Test
    void aDeletedLogKeepsWhatWasReadOfIt() throws IOException, UserException {
        logs.append("ann.jsonl", run(5, 0));
        Path bob = logs.append("bob.jsonl", run(5, 0));
        polled();
        Files.delete(bob);
        MatchAnalysis after = polled();
        assertThat(after.verdict()).isInstanceOf(Verdict.InSync.class);
        assertThat(after.problems()).singleElement().asString().contains("bob.jsonl", "deleted");
        Files.writeString(bob, run(7, 50).replace('\'', '"'), StandardOpenOption.CREATE_NEW);
        assertThat(polled().divergence()).isEmpty();
    }
}
