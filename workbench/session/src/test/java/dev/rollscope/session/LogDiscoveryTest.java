package dev.rollscope.session;

import static dev.rollscope.model.Problem.Severity.CUT;
import static dev.rollscope.model.Problem.Severity.DAMAGE;
import static dev.rollscope.model.Problem.Severity.UNREADABLE;
import static dev.rollscope.session.TestArchives.gzip;
import static dev.rollscope.session.TestArchives.zip;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.rollscope.model.Problem;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.session.discovery.DiscoveredFiles;
import dev.rollscope.session.discovery.LogFinder;
import dev.rollscope.session.io.ClassifiedFolderEntry;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.unpack.DecompressionLimit.Limits;
import dev.rollscope.session.unpack.OpenLogFileStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LogDiscoveryTest {
    private static final byte[] LOG = IntStream.range(0, 40_000)
            .mapToObj(line -> "LOG " + line + "\n")
            .collect(Collectors.joining())
            .getBytes(UTF_8);
    private static final byte[] OTHER = "notes".getBytes(UTF_8);

    @TempDir
    Path folder;

    private final OpenLogFileStore store = new OpenLogFileStore();
    private Limits limits = Limits.DEFAULT;
    private DiscoveredFiles found;

    @AfterEach
    void close() {
        store.close();
    }

    private Path write(String name, byte[] content) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.write(folder.resolve(name), content);
    }

    private List<LogFile> find(Path... paths) {
        found = new LogFinder(List.of(new FakeAdapter((_, _) -> {})), store, limits, List.of(), () -> {})
                .find(List.of(paths));
        return found.logs().toList();
    }

    private static byte[] content(LogFile file) throws IOException {
        byte[] bytes = new byte[(int) file.size()];
        file.read(0, bytes, 0, bytes.length);
        return bytes;
    }

    private void assertOnlyProblem(String file, Problem.Severity severity, String words) {
        assertThat(found.problems())
                .extracting(Problem::file, Problem::severity)
                .containsExactly(tuple(file, severity));
        assertThat(found.problems().getFirst().message()).contains(words);
    }

    @Test
    void aFolderIsWalkedInOrderAndOtherFilesArePassedOver() throws IOException {
        write("b.txt", LOG);
        write("a/z.log", LOG);
        write("notes.log", OTHER);
        write(".git/old.log", LOG);
        write("__MACOSX/b.txt", LOG);
        assertThat(find(folder)).extracting(LogFile::name).containsExactly("a/z.log", "b.txt");
        assertThat(found.passedOver()).containsExactly(".git", "__MACOSX", "notes.log");
        assertThat(found.problems()).isEmpty();
    }

    @Test
    void aHiddenFolderIsReadWhenItIsTheOneGiven() throws IOException {
        assertThat(find(write(".logs/a", LOG).getParent())).hasSize(1);
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Symbolic links need a privilege")
    void linksNeitherLoopNorRepeatAFile() throws IOException {
        Path match = write("match/bob", LOG).getParent();
        Files.createSymbolicLink(match.resolve("again"), match);
        Files.createSymbolicLink(match.resolve("alias"), match.resolve("bob"));
        Files.createSymbolicLink(match.resolve("ann"), write("elsewhere", LOG));
        Files.createSymbolicLink(match.resolve("dangling"), folder.resolve("gone"));
        assertThat(find(match)).extracting(LogFile::name).containsExactly("bob", "ann");
    }

    @Test
    void namesakesAndRepeatsGetDistinctNames() throws IOException {
        Path ann = write("ann/logs/x", LOG);
        assertThat(find(ann, write("bob/logs/x", LOG).getParent(), ann))
                .extracting(LogFile::name)
                .containsExactly("ann/logs/x", "bob/logs/x", "ann/logs/x (2)");
    }

    @Test
    void packingIsToldFromContentAtAnyDepth() throws IOException {
        byte[] inner = zip(Map.of("c", gzip(LOG)));
        write("m.bin", zip(Map.of("d/a", LOG, "b.gz", gzip(LOG), "in.zip", inner, "x.ini", OTHER, "__MACOSX/a", LOG)));
        write("plain.gz", LOG);
        write("tool.jar", zip(Map.of("one", OTHER, "two", OTHER)));
        List<LogFile> logs = find(folder);
        assertThat(logs)
                .extracting(LogFile::name)
                .containsExactly("m.bin/b.gz", "m.bin/d/a", "m.bin/in.zip/c", "plain.gz");
        for (LogFile log : logs) {
            assertThat(content(log)).isEqualTo(LOG);
            assertThat(log.origin(0).trusted()).isTrue();
        }
        assertThat(logs.get(1).origin(0).location()).endsWith("m.bin", "d", "a");
        assertThat(found.passedOver()).containsExactly("m.bin/__MACOSX/a", "m.bin/x.ini", "tool.jar");
    }

    @Test
    void anEntrysNameDecidesNothingAboutWhereItIsWritten() throws IOException {
        Path outside = folder.resolve("escaped");
        assertThat(find(write("m.zip", zip(Map.of("../.." + outside, LOG))))).hasSize(1);
        assertThat(outside).doesNotExist();
    }

    @Test
    void aCutGzipKeepsWhatExpanded() throws IOException {
        byte[] packed = gzip(LOG);
        LogFile log =
                find(write("a.gz", Arrays.copyOf(packed, packed.length / 2))).getFirst();
        assertThat(content(log)).hasSizeGreaterThan(LOG.length / 3).isEqualTo(Arrays.copyOf(LOG, (int) log.size()));
        assertThat(log.origin(0).trusted()).isTrue();
        assertOnlyProblem("a.gz", CUT, "cut short");
        assertThat(found.problems().getFirst().place()).isEqualTo(new Problem.Offset(packed.length / 2));
    }

    @Test
    void aGzipCutInItsHeaderMayHaveBeenALog() throws IOException {
        write("a.gz", Arrays.copyOf(gzip(LOG), 5));
        assertThat(find(folder)).isEmpty();
        assertOnlyProblem("a.gz", UNREADABLE, "cut short");
    }

    @Test
    void aWrongGzipChecksumTakesTrustAway() throws IOException {
        byte[] packed = gzip(LOG);
        packed[packed.length - 6] ^= 1;
        assertThat(find(write("a.gz", packed)).getFirst().origin(0).trusted()).isFalse();
        assertOnlyProblem("a.gz", DAMAGE, "damaged");
    }

    @Test
    void aFlippedBitInAZipEntryTakesTrustFromThatEntryAlone() throws IOException {
        byte[] packed = zip(Map.of("a", LOG, "b", LOG));
        packed[1_000] ^= 1;
        assertThat(find(write("m.zip", packed)))
                .extracting(log -> log.origin(0).trusted())
                .containsExactly(false, true);
        assertOnlyProblem("m.zip/a", DAMAGE, "checksum");
    }

    @Test
    void aCutZipKeepsTheEntriesBeforeTheCutAndSaysThatMoreMayBeMissing() throws IOException {
        byte[] packed = zip(Map.of("a", LOG, "b", LOG, "c", LOG));
        List<LogFile> logs = find(write("m.zip", Arrays.copyOf(packed, packed.length / 2)));
        assertThat(logs).extracting(LogFile::name).containsExactly("m.zip/a", "m.zip/b");
        assertThat(content(logs.getFirst())).isEqualTo(LOG);
        assertThat(found.problems())
                .extracting(Problem::file, Problem::severity)
                .containsExactly(tuple("m.zip/b", CUT), tuple("m.zip", UNREADABLE));
    }

    @Test
    void anEmptyFileCountsAsALostLogOnlyBesideLogsOfItsKind() throws IOException {
        write("ann.log.gz", gzip(LOG));
        write("bob.log", new byte[0]);
        write("done.flag", new byte[0]);
        write("far/away/cho.log", new byte[0]);
        find(folder);
        assertOnlyProblem("bob.log", UNREADABLE, "crashed");
        assertThat(found.passedOver()).containsExactly("done.flag", "far/away/cho.log");
    }

    @Test
    void zerosAreReportedWhenThereIsNothingElse() throws IOException {
        write("a.dat", new byte[4_096]);
        find(folder);
        assertOnlyProblem("a.dat", UNREADABLE, "zeros");
    }

    @Test
    void aForeignFileIsAProblemWhenItWasNamed() throws IOException {
        find(write("notes", OTHER));
        assertOnlyProblem("notes", UNREADABLE, "not a log, judging by its first bytes. Formats read: Fake.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"xz", "zst", "bz2"})
    void otherPackingsAreReadAndTheirDamageIsNoticed(String packing) throws IOException {
        byte[] packed = TestArchives.pack(packing, LOG);
        assertThat(content(find(write("a", packed)).getFirst())).isEqualTo(LOG);
        assertThat(found.problems()).isEmpty();

        find(write("a", Arrays.copyOf(packed, packed.length / 2)));
        assertThat(found.problems()).isNotEmpty();

        packed[packed.length / 2] ^= 1;
        assertThat(find(write("a", packed))).noneMatch(log -> log.origin(0).trusted());
        assertThat(found.problems()).isNotEmpty();
    }

    @Test
    void aTarIsReadLikeAZip() throws IOException {
        byte[] tar = TestArchives.tar(Map.of("./d/a", LOG, "d/b.gz", gzip(LOG), "notes.md", OTHER));
        assertThat(find(write("m.tgz", gzip(tar))))
                .extracting(LogFile::name)
                .containsExactly("m.tgz/d/a", "m.tgz/d/b.gz");
        assertThat(found.problems()).isEmpty();
        assertThat(content(find(folder.resolve("m.tgz/d/b.gz")).getFirst())).isEqualTo(LOG);

        find(write("cut.tar", Arrays.copyOf(tar, LOG.length / 2)));
        assertThat(found.problems())
                .extracting(Problem::file, Problem::severity)
                .contains(tuple("cut.tar", UNREADABLE));

        find(write("between.tar", Arrays.copyOf(tar, 512 + Math.ceilDiv(LOG.length, 512) * 512)));
        assertOnlyProblem("between.tar", UNREADABLE, "no end mark");

        byte[] damaged = gzip(tar);
        damaged[damaged.length - 6] ^= 1;
        assertThat(find(write("n.tgz", damaged))).isEmpty();
        assertOnlyProblem("n.tgz", UNREADABLE, "damaged");
    }

    @ParameterizedTest
    @CsvSource({
        "cho.jsonl.7z, 7z, true",
        "from-cho.rar, Rar!, true",
        "cho.txt, utf-16, true",
        "cho.jsonl, 502 Bad Gateway, true",
        "cho.jsonl.enc, 502 Bad Gateway, true",
        "cho/ann.jsonl, 502 Bad Gateway, true",
        "cho.zip, zip, true",
        "readme.txt, utf-16, false",
        "crash-dump.7z, 7z, false",
        "ann-prev.jsonl, Started and quit, false",
        "cho.png, 502 Bad Gateway, false",
        "ann.jsonl.sha256, 0123, false",
        "._ann.jsonl, 0123, false",
        "thoughts.txt, It broke again, false"
    })
    void aFileThatMayBeAPeerIsNotPassedOver(String name, String content, boolean mayBePeer) throws IOException {
        write("ann.jsonl", LOG);
        write("bob.jsonl", LOG);
        write(
                name,
                switch (content) {
                    case "7z" -> new byte[] {'7', 'z', (byte) 0xBC, (byte) 0xAF};
                    case "utf-16" -> "Text without a mark at its start".getBytes(UTF_16LE);
                    case "zip" -> zip(Map.of("cho.jsonl", OTHER));
                    default -> content.getBytes(UTF_8);
                });
        assertThat(find(folder)).hasSize(2);
        assertThat(found.problems()).hasSize(mayBePeer ? 1 : 0).allMatch(problem -> problem.severity() == UNREADABLE);
    }

    @Test
    void expansionIsLimitedButForeignEntriesCostNothing() throws IOException {
        limits = new Limits(LOG.length - 1, 0, Long.MAX_VALUE / 2, 10);
        write("a.gz", gzip(LOG));
        write("film.gz", gzip("x".repeat(2 * LOG.length).getBytes(UTF_8)));
        assertThat(find(folder)).isEmpty();
        assertOnlyProblem("a.gz", UNREADABLE, "beyond the limit");
    }

    @Test
    void anEntrysNameIsLimited() throws IOException {
        assertThat(find(write("m.zip", zip(Map.of("a/".repeat(499) + "ab", LOG)))))
                .hasSize(1);
        assertThat(find(write("n.zip", zip(Map.of("a/".repeat(500) + "a", LOG)))))
                .isEmpty();
        assertOnlyProblem("n.zip", UNREADABLE, "limit of 1,000 characters");
    }

    @Test
    void anEntryThatLiesBeyondTheEndIsNamedSo() throws IOException {
        byte[] zip = zip(Map.of("a", LOG));
        // Where the directory says that the entry starts.
        zip[zip.length - 24] = 0x7F;
        assertThat(find(write("m.zip", zip))).isEmpty();
        assertOnlyProblem("m.zip/a", UNREADABLE, "it ends too soon");
    }

    @Test
    void entriesAreLimited() throws IOException {
        limits = new Limits(1 << 30, 0, 1 << 30, 2);
        assertThat(find(write("m.zip", zip(Map.of("a", LOG, "b", LOG, "c", LOG)))))
                .isEmpty();
        assertOnlyProblem("m.zip", UNREADABLE, "limit of 2 entries");
    }

    @Test
    void nestingIsLimited() throws IOException {
        assertThat(find(write("a", gzip(gzip(gzip(gzip(gzip(LOG)))))))).isEmpty();
        assertOnlyProblem("a", UNREADABLE, "more than 4");
    }

    @Test
    void aPathMayLeadIntoAZip() throws IOException {
        Path night = write(
                "night.zip", zip(Map.of("1/a", LOG, "1/b", LOG, "2/a", LOG, "3.zip", zip(Map.of("a", LOG, "b", LOG)))));
        assertThat(find(night.resolve("1"), night.resolve("3.zip/b")))
                .extracting(LogFile::name)
                .containsExactly("night.zip/1/a", "night.zip/1/b", "night.zip/3.zip/b");
        assertThat(found.problems()).isEmpty();
    }

    @Test
    void anEntryThatIsNamedMustBeThereAndBeALog() throws IOException {
        Path night = write("night.zip", zip(Map.of("a", LOG, "notes", OTHER)));
        assertThat(find(night.resolve("b"))).isEmpty();
        assertOnlyProblem("night.zip/b", Problem.Severity.UNREADABLE, "no such log");
        find(night.resolve("notes"));
        assertOnlyProblem("night.zip/notes", Problem.Severity.UNREADABLE, "not a log");
        assertThat(find(write("plain", LOG).resolve("b"))).isEmpty();
    }

    @Test
    void listingGivesPathsThatOpen() throws IOException, UserException {
        write("m.zip", zip(Map.of("d/a.gz", gzip(LOG), "x", OTHER)));
        write("empty", new byte[0]);
        List<ClassifiedFolderEntry> listed =
                new Workbench(List.of(new FakeAdapter((_, _) -> {}))).list(List.of(folder), () -> {});
        assertThat(listed)
                .containsExactly(
                        new ClassifiedFolderEntry(folder.resolve("empty"), ClassifiedFolderEntry.Kind.BLANK, false),
                        new ClassifiedFolderEntry(folder.resolve("m.zip/d/a.gz"), ClassifiedFolderEntry.Kind.LOG, true),
                        new ClassifiedFolderEntry(
                                folder.resolve("m.zip/x"), ClassifiedFolderEntry.Kind.FOREIGN, false));
        assertThat(content(find(listed.get(1).path()).getFirst())).isEqualTo(LOG);
    }
}
