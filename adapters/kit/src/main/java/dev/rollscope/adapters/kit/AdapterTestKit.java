package dev.rollscope.adapters.kit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.rollscope.model.Problem;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.session.LogSession;
import dev.rollscope.session.NativeLogConverter;
import dev.rollscope.session.Workbench;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.ServiceLoader;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.ThrowingConsumer;
import org.junit.jupiter.api.io.TempDir;

/**
 * The tests that every adapter must pass: extend this class. Fixtures are opened with every adapter on the class path,
 * as a user's logs are. Each fixture is cut and mutated {@link LogFuzzer#ROUNDS} times; a log with no more bytes than
 * that is cut at every byte.
 */
public abstract class AdapterTestKit {
    private static final Path CORPUS = Path.of(System.getProperty("rollscope.corpus", "absent"));
    private static final List<String> NO_LOGS = List.of(
            "",
            "\0".repeat(100),
            "Played on Tuesday. Bob's game froze at frame 412.\n",
            "# Netcode test\n\nRun both peers, then zip this folder.\n",
            "[.ShellClassInfo]\r\nIconResource=game.exe,0\r\n",
            "<?xml version=\"1.0\"?>\n<testsuite name=\"soak\" tests=\"3\"/>\n",
            "\211PNG\r\n\032\n\0\0\0\rIHDR");

    private final Workbench workbench = Workbench.load();

    protected abstract Adapter adapter();

    /** Small, since each is opened hundreds of times. */
    protected abstract List<AdapterTestMatch> fixtures() throws IOException;

    /** The corpus folder for this format, if any. The adapter must claim no file in the other folders. */
    protected abstract @Nullable String corpusFolder();

    /** Whether a cut is never reported as damage, and leaves the passes before it unchanged. */
    protected boolean seesEveryCut() {
        return true;
    }

    /** Whether the logs are lines of text, which editors and transfers change in harmless ways. */
    protected boolean isText() {
        return false;
    }

    /** For an adapter's own tests: checks the answer, and returns the messages that the user would see. */
    protected final List<String> assertAnswer(AdapterTestMatch fixture, Path root) throws IOException {
        OpenedAdapterTestMatch opened =
                OpenedAdapterTestMatch.of(workbench, fixture.writeTo(Files.createTempDirectory(root, "对局 ")));
        assertThat(opened.answer()).as("%s: %s", fixture, opened.messages()).isEqualTo(fixture.answer());
        return opened.messages();
    }

    private static boolean claims(Adapter adapter, String path, byte[] content) {
        return adapter.claimsByName(path.substring(path.lastIndexOf('/') + 1))
                || adapter.claims(Arrays.copyOf(content, Math.min(content.length, Adapter.HEAD_BYTES)));
    }

    /** As in the workbench, a claim by name outranks one by content. */
    private static List<String> claimants(String path, byte[] content) {
        List<Adapter> all = ServiceLoader.load(Adapter.class).stream()
                .map(ServiceLoader.Provider::get)
                .filter(adapter -> claims(adapter, path, content))
                .toList();
        List<Adapter> byName = all.stream()
                .filter(adapter -> claims(adapter, path, new byte[0]))
                .toList();
        return (byName.isEmpty() ? all : byName).stream().map(Adapter::name).toList();
    }

    private Stream<DynamicTest> eachFixture(ThrowingConsumer<AdapterTestMatch> check) throws IOException {
        List<AdapterTestMatch> fixtures = fixtures();
        assertThat(fixtures).isNotEmpty();
        return fixtures.stream().map(fixture -> dynamicTest(fixture.name(), () -> check.accept(fixture)));
    }

    @TestFactory
    public Stream<DynamicTest> aloneClaimsItsOwnFiles() throws IOException {
        return eachFixture(fixture -> {
            fixture.logs().forEach((path, content) -> {
                List<String> claimants = claimants(path, content);
                if (claimants.isEmpty()) {
                    assertThat(adapter().resembles(List.of(path.split("/")), content))
                            .as(path)
                            .isPresent();
                } else {
                    assertThat(claimants).as(path).containsExactly(adapter().name());
                }
            });
            fixture.strays()
                    .forEach((path, content) ->
                            assertThat(claimants(path, content)).as(path).isEmpty());
        });
    }

    @Test
    public void claimsNothingThatIsNoLog() {
        assertThat(NO_LOGS).noneMatch(text -> claims(adapter(), "file", text.getBytes(UTF_8)));
    }

    @Test
    public void claimsNoFileOfAnotherFormat() throws IOException {
        assumeTrue(Files.isDirectory(CORPUS));
        try (Stream<Path> all = Files.walk(CORPUS)) {
            for (Path path : all.filter(this::isInAnotherFormatsCase).toList()) {
                try (LogFile file = LogFile.open(path, 0)) {
                    if (claims(adapter(), file.name(), file.head())) {
                        assertThat(claimants(file.name(), file.head()))
                                .as("%s", path)
                                .doesNotContain(adapter().name());
                    }
                }
            }
        }
    }

    /** Leaves out the expected answers and ground truth, which lie next to the cases. */
    private boolean isInAnotherFormatsCase(Path path) {
        Path inside = CORPUS.relativize(path);
        return Files.isRegularFile(path)
                && inside.getNameCount() > 1
                && !inside.getName(0).toString().equals(corpusFolder())
                && !inside.getName(1).toString().matches(".*\\.(truth|expected\\.json)");
    }

    @TestFactory
    public Stream<DynamicTest> givesTheExpectedAnswer(@TempDir Path root) throws IOException {
        return eachFixture(fixture -> {
            OpenedAdapterTestMatch opened =
                    OpenedAdapterTestMatch.of(workbench, fixture.writeTo(Files.createTempDirectory(root, "a match ")));
            assertThat(opened.analyses()).as("%s", opened.messages()).isNotEmpty();
            assertThat(opened.problems()).allMatch(problem -> problem.severity() == Problem.Severity.NOTE);
            assertThat(opened.answer()).isEqualTo(fixture.answer());
        });
    }

    @TestFactory
    public Stream<DynamicTest> givesTheSameAnswerAndFiguresOnceConverted(@TempDir Path root) throws IOException {
        return eachFixture(fixture -> {
            Path folder = fixture.writeTo(Files.createTempDirectory(root, "original"));
            Path copy = Files.createTempFile(root, "converted", ".jsonl");
            try (LogSession session = workbench.open(List.of(folder), List.of());
                    Writer out = Files.newBufferedWriter(copy)) {
                session.read();
                NativeLogConverter converter = new NativeLogConverter(session);
                assertThat(converter.write(converter.logs(), out)).isEmpty();
            }
            OpenedAdapterTestMatch converted = OpenedAdapterTestMatch.of(workbench, copy);
            assertThat(converted.answer()).isEqualTo(fixture.answer());
            assertThat(converted.peerStats())
                    .usingRecursiveComparison()
                    .ignoringFields("inferredMisses")
                    .isEqualTo(OpenedAdapterTestMatch.of(workbench, folder).peerStats());
        });
    }

    @TestFactory
    public Stream<DynamicTest> readsTextAsPeopleHaveIt(@TempDir Path root) throws IOException {
        List<UnaryOperator<String>> changes = List.of(
                text -> text.replaceAll("\\R", "\r\n"),
                text -> "\uFEFF" + text,
                text -> "\n" + text.replace("\n", "\n\n"),
                text -> text + "\0".repeat(5_000),
                String::stripTrailing);
        return !isText()
                ? Stream.empty()
                : eachFixture(fixture -> {
                    for (Map.Entry<String, byte[]> log : fixture.logs().entrySet()) {
                        for (UnaryOperator<String> change : changes) {
                            AdapterTestMatch changed =
                                    fixture.file(log.getKey(), change.apply(new String(log.getValue(), UTF_8)));
                            assertThat(assertAnswer(changed, root)).noneMatch(message -> message.contains("cut short"));
                        }
                    }
                });
    }

    @TestFactory
    public Stream<DynamicTest> survivesBeingCutAnywhere(@TempDir Path root) throws IOException {
        return eachFixture(fixture -> {
            Path folder = fixture.writeTo(Files.createTempDirectory(root, "cut"));
            OpenedAdapterTestMatch whole = OpenedAdapterTestMatch.of(workbench, folder);
            for (Map.Entry<String, byte[]> log : fixture.logs().entrySet()) {
                Path path = folder.resolve(log.getKey());
                for (int length : cuts(
                        log.getValue().length,
                        Math.ceilDiv(LogFuzzer.ROUNDS, fixture.logs().size()))) {
                    Files.write(path, Arrays.copyOf(log.getValue(), length));
                    LogFuzzer.withContext(
                            log.getKey() + " cut to " + length,
                            () -> checkCut(fixture, whole, OpenedAdapterTestMatch.of(workbench, folder)));
                }
                Files.write(path, log.getValue());
            }
        });
    }

    private static int[] cuts(int length, int count) {
        return length <= count
                ? IntStream.range(0, length).toArray()
                : new Random(length).ints(0, length).distinct().limit(count).toArray();
    }

    private void checkCut(AdapterTestMatch fixture, OpenedAdapterTestMatch whole, OpenedAdapterTestMatch cut) {
        cut.assertResultOrClearMessage();
        cut.assertNoFalseAnswer(fixture.answer());
        if (seesEveryCut()) {
            assertThat(cut.problems()).noneMatch(problem -> problem.severity() == Problem.Severity.DAMAGE);
            Map<String, List<Long>> all = whole.frames();
            cut.frames()
                    .forEach((log, frames) -> assertThat(frames)
                            .isEqualTo(all.getOrDefault(log, frames).subList(0, frames.size())));
        }
    }

    @TestFactory
    public Stream<DynamicTest> answersEveryMutationWithAResultOrAClearMessage(@TempDir Path root) throws IOException {
        return eachFixture(fixture -> LogFuzzer.assertResultOrClearMessage(fixture, root, LogMutator::mutate));
    }
}
