package dev.rollscope.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.FormatDetectionScore;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.session.io.ClassifiedFolderEntry;
import dev.rollscope.session.io.UserException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LookalikeLogsTest {
    @TempDir
    Path folder = Path.of("");

    private final List<String> read = new CopyOnWriteArrayList<>();
    private final Workbench workbench =
            new Workbench(List.of(new FakeAdapter((file, _) -> read.add(file.name())), new Generic()));

    /** A file holds its strength and then its fields. */
    private final class Generic implements Adapter {
        @Override
        public String name() {
            return "Generic";
        }

        @Override
        public boolean claims(byte[] head) {
            return false;
        }

        @Override
        public Optional<FormatDetectionScore> resembles(List<String> location, byte[] head) {
            List<String> words = List.of(new String(head, UTF_8).split(" "));
            return Stream.of(FormatDetectionScore.Strength.values())
                    .filter(strength -> strength.name().equals(words.getFirst()))
                    .map(strength ->
                            new FormatDetectionScore(strength, Set.copyOf(words.subList(1, words.size())), false))
                    .findFirst();
        }

        @Override
        public void read(List<LogFile> files, Reading reading) {
            files.forEach(file -> read.add(file.name()));
        }
    }

    private Path write(String name, String content) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(requireNonNull(file.getParent()));
        return Files.writeString(file, content);
    }

    /** The adapters make no recordings, so every opening ends in a message. */
    private String open(Path... paths) {
        try (LogSession session = workbench.open(List.of(paths), List.of())) {
            session.read();
            return "";
        } catch (UserException e) {
            return String.valueOf(e.getMessage());
        }
    }

    @Test
    void besideClaimedLogsNothingElseIsRead() throws IOException {
        write("run/ann", "LOG");
        write("export/a", "HAS_FRAME_AND_RESULT x y");
        write("export/b", "HAS_FRAME_AND_RESULT x y");
        write("run/inputs", "COMPANION");
        open(folder);
        assertThat(read).containsExactly("run/ann");
    }

    @Test
    void onlyTheBestGroupAndItsCompanionsAreRead() throws IOException {
        write("ann/state", "HAS_FRAME_AND_RESULT x y z");
        write("bob/dump", "HAS_FRAME_AND_RESULT x y");
        write("cho/state", "FORM_ONLY ruined");
        write("ann/config", "FORM_ONLY volume");
        write("bob/config", "FORM_ONLY volume");
        write("export", "HAS_FRAME_AND_RESULT x ann bob");
        write("inputs", "COMPANION");
        open(folder);
        assertThat(read).containsExactly("ann/state", "bob/dump", "cho/state", "inputs");
    }

    @Test
    void aFileWithoutFramesOnItsOwnIsReadOnlyIfNamed() throws IOException {
        Path config = write("config", "FORM_ONLY volume");
        assertThat(open(folder)).startsWith("No log was found");
        open(config);
        assertThat(read).containsExactly("config");
    }

    @Test
    void aNamedOddFileIsRefusedRatherThanCompared() throws IOException {
        assertThat(open(write("a", "FORM_ONLY x"), write("b", "FORM_ONLY x"), write("config", "FORM_ONLY volume")))
                .contains("config: it is unlike the other logs");
        assertThat(read).containsExactly("a", "b");
    }

    @Test
    void inATreeOfMatchesOnlyLookalikesNearLogsAreLeftOut() throws IOException, UserException {
        List<Path> logs = List.of(
                write("1/ann", "LOG"),
                write("2/ann", "HAS_FRAME_AND_RESULT x"),
                write("2/bob", "HAS_FRAME_AND_RESULT x"));
        write("1/export", "HAS_FRAME_AND_RESULT x");
        write("1.notes/ann", "HAS_FRAME_AND_RESULT x");
        assertThat(workbench.list(List.of(folder), () -> {}))
                .filteredOn(file -> file.kind() == ClassifiedFolderEntry.Kind.LOG)
                .map(ClassifiedFolderEntry::path)
                .isEqualTo(logs);
    }
}
