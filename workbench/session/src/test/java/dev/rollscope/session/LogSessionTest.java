package dev.rollscope.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.model.Format;
import dev.rollscope.model.Pass;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.session.io.UserException;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogSessionTest {
    private static final Format FORMAT = new Format("Fake", "game", Set.of(), Map.of(), null, OptionalInt.empty());

    @TempDir
    Path folder;

    private LogSession session;

    @AfterEach
    void close() {
        session.close();
    }

    private void open(FakeAdapter.Body body) throws IOException {
        Files.write(folder.resolve("ann.gz"), TestArchives.gzip("LOG.".getBytes(UTF_8)));
        session = new Workbench(List.of(new FakeAdapter(body))).open(List.of(folder), List.of());
    }

    private static void publish(LogFile file, Reading reading) {
        RecordingWriter writer = reading.begin(file.origin(0), FORMAT);
        writer.add(Pass.bare(0));
        writer.publish();
    }

    @Test
    void anAnalysisIsProvisionalUntilReadingEnds() throws Exception {
        List<MatchAnalysis> meanwhile = new ArrayList<>();
        List<Double> progress = new ArrayList<>();
        open((file, reading) -> {
            publish(file, reading);
            reading.advance(1);
            progress.add(session.progress());
            meanwhile.addAll(session.analyse());
        });
        assertThat(session.analyse()).isEmpty();
        assertThat(session.progress()).isNegative();
        session.read();
        assertThat(meanwhile).extracting(MatchAnalysis::complete).containsExactly(false);
        assertThat(progress).containsExactly(0.25);
        assertThat(session.analyse()).extracting(MatchAnalysis::complete).containsExactly(true);
        assertThat(session.progress()).isEqualTo(1);
    }

    @Test
    void closingWhileReadingCancelsAndClosesTheFiles() throws Exception {
        List<LogFile> files = new ArrayList<>();
        open((file, _) -> {
            files.add(file);
            session.close();
        });
        assertThatThrownBy(session::read).isInstanceOf(CancellationException.class);
        assertThatThrownBy(files.getFirst()::head).isInstanceOf(ClosedChannelException.class);
    }

    @Test
    void aLogMayGrowWhileItIsReadButNotBeWrittenOver() throws Exception {
        Path log = Files.writeString(folder.resolve("bob.log"), "LOG 1".repeat(20_000));
        open((file, reading) -> {
            publish(file, reading);
            Files.writeString(log, "more", StandardOpenOption.APPEND);
        });
        session.read();
        session.close();
        open((_, _) -> Files.writeString(log, "LOG 2".repeat(30_000)));
        assertThatThrownBy(session::read).hasMessageContainingAll("bob.log", "written over");
    }

    @Test
    void aClosedSessionReadsNothing() throws Exception {
        open(LogSessionTest::publish);
        session.close();
        assertThatThrownBy(session::read).isInstanceOf(CancellationException.class);
    }

    @Test
    void anAdapterThatThrowsIsAProblemOfItsFiles() throws Exception {
        open((file, reading) -> {
            publish(file, reading);
            throw new IllegalStateException("oops");
        });
        session.read();
        assertThat(session.problems()).singleElement().asString().contains("ann.gz", "Fake adapter failed", "oops");
        assertThat(session.matches()).hasSize(1);
    }

    @Test
    void runningOutOfMemoryIsNotBlamedOnTheFile() throws Exception {
        open((_, _) -> {
            throw new OutOfMemoryError();
        });
        assertThatThrownBy(session::read).isInstanceOf(OutOfMemoryError.class);
    }

    @Test
    void noMoreFilesAreBegunOnceMemoryHasRunOut() throws Exception {
        int atOnce = 8 * Runtime.getRuntime().availableProcessors();
        for (int file = 0; file < 2 * atOnce; file++) {
            Files.writeString(folder.resolve(file + ".log"), "LOG " + file);
        }
        AtomicInteger begun = new AtomicInteger();
        open((_, _) -> {
            begun.incrementAndGet();
            throw new OutOfMemoryError();
        });
        assertThatThrownBy(session::read).isInstanceOf(OutOfMemoryError.class);
        assertThat(begun).hasValueBetween(1, atOnce);
    }

    @Test
    void aFolderWithoutLogsSaysWhatWasLookedFor() throws Exception {
        open(LogSessionTest::publish);
        Files.writeString(folder.resolve("ann.gz"), "notes");
        assertThatThrownBy(session::read)
                .isInstanceOf(UserException.class)
                .hasMessageContainingAll(folder.toString(), "1 other file", "Fake");
    }
}
