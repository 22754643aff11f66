package dev.rollscope.plugins.triage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.model.value.PathPattern;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Writes the logs of small matches under a folder. All start from one state, and part ways on frame 3. */
record TriageTestLogs(Path folder) {
    static final int FRAMES = 100;
    static final int NEVER = Integer.MAX_VALUE;

    /** Single quotes stand for double ones. */
    static String header(String fields) {
        return "{'type':'header'" + (fields.isEmpty() ? "" : "," + fields) + "}\n";
    }

    static String header(int match, String peer) {
        return header("'match':'m" + match + "','peer':'" + peer + "'");
    }

    static String hashes(int match, int wrongFrom) {
        return frames(
                frame -> "'hash':" + (frame >= wrongFrom ? -1 - frame : frame < 3 ? frame : 1000 * match + frame));
    }

    static String frames(IntFunction<String> fields) {
        return IntStream.range(0, FRAMES)
                .mapToObj(frame -> "{'frame':" + frame + ",'confirmed':" + frame + "," + fields.apply(frame) + "}\n")
                .collect(Collectors.joining());
    }

    Path append(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        try (OutputStream plain = Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
                OutputStream out = name.endsWith(".gz") ? new GZIPOutputStream(plain) : plain) {
            out.write(text.replace('\'', '"').getBytes(UTF_8));
        }
        return file;
    }

    /** Moves a folder's files into a zip in its place. */
    Path zip(String name) throws IOException {
        Path source = folder.resolve(name);
        Path zip = folder.resolve(name + ".zip");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip));
                Stream<Path> files = Files.walk(source)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                out.putNextEntry(new ZipEntry(source.relativize(file).toString()));
                Files.copy(file, out);
                Files.delete(file);
            }
        }
        return zip;
    }

    void tar(String name) throws IOException {
        Path source = folder.resolve(name);
        try (TarArchiveOutputStream out =
                        new TarArchiveOutputStream(Files.newOutputStream(folder.resolve(name + ".tar")));
                Stream<Path> files = Files.list(source)) {
            for (Path file : files.sorted().toList()) {
                out.putArchiveEntry(
                        new TarArchiveEntry(file, source.relativize(file).toString()));
                Files.copy(file, out);
                out.closeArchiveEntry();
                Files.delete(file);
            }
        }
    }

    TriageResult triage(String... ignored) throws UserException {
        return new TriageRun(
                        Workbench.load(),
                        List.of(folder),
                        Stream.of(ignored).map(PathPattern::parse).toList())
                .run();
    }

    /** For each match, as "2 desync 40": its peers, its verdict and its frame. */
    List<String> verdicts() throws UserException {
        return triage().matches().stream()
                .map(match -> match.outcome().peers().size() + " "
                        + match.status().key()
                        + (match.frame().isPresent() ? " " + match.frame().getAsLong() : ""))
                .toList();
    }
}
