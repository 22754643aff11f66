package dev.rollscope.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollscope.analysis.Cause;
import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.Verdict;
import dev.rollscope.analysis.grouping.logs.LogToPeerAssignment;
import dev.rollscope.model.Recording;
import dev.rollscope.session.LogSession;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Adding logs to a session must give what opening them all at once gives. */
class AddedLogsTest {
    private static final Path SAMPLES = Path.of(System.getProperty("rollscope.root"), "sample-data");
    private static final String LAYOUT = "{'state':[{'name':'x','type':'u8'}]}";

    private final Workbench workbench = Workbench.load();

    @TempDir
    Path folder;

    static List<Path> samples() throws IOException {
        return children(SAMPLES).stream().filter(Files::isDirectory).toList();
    }

    private static List<Path> children(Path folder) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.sorted().toList();
        }
    }

    private LogSession read(List<Path> paths) throws UserException {
        LogSession session = workbench.open(paths, List.of());
        session.read();
        return session;
    }

    private static List<Object> result(LogSession session) {
        return Stream.<Object>concat(
                        Stream.of(session.passedOver(), session.paths()),
                        session.analyse().stream()
                                .map(analysis -> List.of(
                                        analysis.match().peerNames(),
                                        analysis.verdict().headline(),
                                        analysis.verdict().detail(),
                                        analysis.causes().stream()
                                                .map(Cause::summary)
                                                .toList(),
                                        analysis.findings().size(),
                                        analysis.problems())))
                .toList();
    }

    private void assertAddingEqualsOpening(List<Path> first, Path last) throws UserException {
        try (LogSession grown = read(first);
                LogSession whole =
                        read(Stream.concat(first.stream(), Stream.of(last)).toList())) {
            assertThat(grown.analyse()).isNotEmpty();
            grown.add(List.of(last), List.of());
            assertThat(result(grown)).isEqualTo(result(whole));
        }
    }

    @ParameterizedTest
    @MethodSource("samples")
    void eachSampleGivesTheSameWhenItsSecondPathComesLater(Path sample) throws Exception {
        List<Path> paths = new ArrayList<>(children(sample));
        Path later = paths.remove(1);
        assertAddingEqualsOpening(paths, later);
    }

    @Test
    void theFirstLogsAreNeitherUnpackedNorIndexedAgain() throws Exception {
        List<Path> logs = new ArrayList<>();
        for (Path log : children(SAMPLES.resolve("float-drift"))) {
            logs.add(Files.copy(log, folder.resolve(log.getFileName())));
        }
        try (LogSession whole = read(logs);
                LogSession grown = read(logs.subList(0, 2))) {
            List<Recording> before = grown.recordings();
            Files.delete(logs.get(0));
            Files.delete(logs.get(1));

            grown.add(logs.subList(2, 3), List.of());

            assertThat(grown.recordings().get(0)).isSameAs(before.get(0));
            assertThat(grown.recordings().get(1)).isSameAs(before.get(1));
            assertThat(result(grown)).isEqualTo(result(whole));
        }
    }

    @Test
    void aReplayOfAPeerJoinsUnderItsOwnName() throws Exception {
        TestLogWriter logs = new TestLogWriter(folder);
        Path replay = new TestLogWriter(Files.createDirectory(folder.resolve("run"))).peer("ann", 4);
        try (LogSession session = read(List.of(logs.sound("ann"), logs.sound("bob")))) {
            session.add(List.of(replay), List.of(new LogToPeerAssignment(replay, 0, null, "replay", false)));

            MatchAnalysis analysis = session.analyse().getFirst();
            assertThat(analysis.match().peerNames()).containsExactly("ann", "bob", "replay");
            assertThat(analysis.divergence().orElseThrow().odd()).containsExactly("replay");
            assertThat(session.recordings())
                    .map(recording -> recording.origin().file())
                    .containsExactly("ann.jsonl", "bob.jsonl", "run/ann.jsonl");
        }
    }

    @Test
    void aLayoutThatComesLaterAppliesToTheEarlierLogs() throws Exception {
        TestLogWriter logs = new TestLogWriter(folder);
        String pass = "{'frame':0,'confirmed':0,'blob':'AQ=='}\n";
        Path ann = logs.append("ann.jsonl", "{'type':'header','match':'m'}\n" + pass);
        Path bob = logs.append("bob.jsonl", "{'type':'header','match':'m','layout':" + LAYOUT + "}\n" + pass);
        Path cho = logs.append("cho.jsonl", "{'type':'header','match':'m'}\n" + pass.replace("AQ", "Ag"));
        Path layout = logs.append("layout.json", "{'rollscopeLayout':1," + LAYOUT.substring(1));

        assertAddingEqualsOpening(List.of(ann), bob);
        assertAddingEqualsOpening(List.of(bob), ann);
        assertAddingEqualsOpening(List.of(ann, cho), layout);
    }

    @Test
    void aFileThatIsNoLogCountsAsALostPeer() throws Exception {
        TestLogWriter logs = new TestLogWriter(folder);
        assertAddingEqualsOpening(List.of(logs.sound("ann"), logs.sound("bob")), logs.append("cho.jsonl", "502"));
    }

    @Test
    void aFailureLeavesTheSessionAsItWas() throws Exception {
        TestLogWriter logs = new TestLogWriter(folder);
        Path cho = logs.peer("cho", 4);
        try (LogSession session = read(List.of(logs.sound("ann"), logs.sound("bob")))) {
            List<Object> before = result(session);

            assertThatThrownBy(() -> session.add(List.of(folder.resolve("gone")), List.of()))
                    .isInstanceOf(UserException.class);
            assertThatThrownBy(
                            () -> session.add(List.of(cho), List.of(new LogToPeerAssignment(cho, 2, null, "x", false))))
                    .hasMessageContaining("#2");

            assertThat(result(session)).isEqualTo(before);
            session.add(List.of(cho), List.of());
            assertThat(session.analyse().getFirst().verdict()).isInstanceOf(Verdict.Desync.class);
        }
    }
}
