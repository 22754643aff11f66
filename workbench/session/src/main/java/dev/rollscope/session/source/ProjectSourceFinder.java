package dev.rollscope.session.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.calls.CallSite;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.PluginApi;
import dev.rollscope.session.io.SettingsAndLogPaths;
import dev.rollscope.session.io.UserException;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a site's file in the project. A site is text from a log, so it is never opened as a path: it only picks among
 * the source files that a walk of the project has listed. The walk follows no link, and skips what is hidden.
 */
@PluginApi
public final class ProjectSourceFinder {
    private static final int LINES_AROUND = 3;
    private static final int MAX_LINE_LENGTH = 200;
    private static final int MAX_ENTRIES = 500_000;
    private static final long MAX_BYTES = 16 << 20;
    private static final int NAMED_FILES = 3;
    private static final Pattern SOURCE_NAME = Pattern.compile(
            "[^.].*\\.(c|cc|cpp|cxx|h|hh|hpp|hxx|inl|ipp|m|mm|cs|fs|java|kt|scala|rs|go|swift|zig|odin|nim|d|hx|gd|gml"
                    + "|lua|luau|py|js|mjs|ts|dart)",
            Pattern.CASE_INSENSITIVE);

    private final Path workingFolder;
    private final Path root;

    /** Relative paths by file name, listed when first needed. */
    private @Nullable Map<String, List<Path>> sources;

    private int entries;

    /** The project is the repository that holds the folder, or else the folder. Never pass the folder of the logs. */
    public ProjectSourceFinder(Path workingFolder) {
        this.workingFolder = workingFolder;
        root = requireNonNull(SettingsAndLogPaths.nearest(workingFolder, ".git").getParent());
    }

    /** Fails with a sentence that says why there are no lines to show. */
    public synchronized SourceExcerpt find(CallSite site) throws UserException {
        try {
            Path relative = only(site.file());
            Path file = root.toRealPath().resolve(relative);
            String name = SettingsAndLogPaths.withSlashes(relative);
            // The listing may be old, and a link may have taken the file's place.
            if (!file.toRealPath().equals(file) || Files.size(file) > MAX_BYTES) {
                throw new UserException(name + " is a link, or is larger than 16 MiB.");
            }
            List<String> lines = new String(Files.readAllBytes(file), UTF_8)
                    .replace("\uFEFF", "")
                    .lines()
                    .toList();
            if (site.line() < 1 || site.line() > lines.size()) {
                throw new UserException(name + " has no line " + site.line() + ". The log may be of another version.");
            }
            int first = Math.max(1, site.line() - LINES_AROUND);
            List<String> shown = lines.subList(first - 1, Math.min(lines.size(), site.line() + LINES_AROUND));
            return new SourceExcerpt(file, name, site.line(), first, withoutSharedIndent(shown));
        } catch (IOException e) {
            throw new UserException(site.file() + " cannot be read", e);
        }
    }

    private Path only(String logged) throws IOException, UserException {
        // A compiler may name a file from its build folder, as in ../src/fx.c.
        List<String> wanted = List.of(logged.split("[/\\\\]+", -1)).reversed().stream()
                .filter(part -> !part.equals("."))
                .takeWhile(part -> !part.equals(".."))
                .toList();
        if (wanted.isEmpty() || !SOURCE_NAME.matcher(wanted.getFirst()).matches()) {
            throw new UserException(logged + " is not named like a source file.");
        }
        List<Path> named = sources().getOrDefault(wanted.getFirst(), List.of());
        int longest =
                named.stream().mapToInt(path -> sharedEnd(path, wanted)).max().orElse(0);
        List<Path> best = named.stream()
                .filter(path -> sharedEnd(path, wanted) == longest)
                .sorted()
                .toList();
        if (entries > MAX_ENTRIES) {
            throw new UserException(
                    "The working folder has too many files to search. Start Rollscope in the game's project.");
        }
        if (longest == 0) {
            throw new UserException(
                    logged + " is not in this project. Start Rollscope in the game's repository to see its source.");
        }
        Path here = root.toRealPath().relativize(workingFolder.toRealPath());
        List<Path> near = best.size() == 1
                ? best
                : best.stream().filter(path -> path.startsWith(here)).toList();
        if (near.size() != 1) {
            throw new UserException(logged + " is ambiguous: the project has "
                    + MessagePhrases.list(MessagePhrases.first(NAMED_FILES, best, SettingsAndLogPaths::withSlashes))
                    + ". Start Rollscope in the right one's folder, or log more of its path.");
        }
        return near.getFirst();
    }

    /** How many names they share, if one path is the end of the other; otherwise 0. */
    private static int sharedEnd(Path path, List<String> reversed) {
        int count = Math.min(path.getNameCount(), reversed.size());
        return IntStream.range(0, count)
                        .allMatch(at -> path.getName(path.getNameCount() - 1 - at)
                                .toString()
                                .equals(reversed.get(at)))
                ? count
                : 0;
    }

    private Map<String, List<Path>> sources() throws IOException {
        if (sources != null) {
            return sources;
        }
        Map<String, List<Path>> found = new HashMap<>();
        Path start = root.toRealPath();
        Files.walkFileTree(start, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                String name = String.valueOf(folder.getFileName());
                boolean skipped = !folder.equals(start) && (name.startsWith(".") || name.equals("node_modules"));
                return skipped ? FileVisitResult.SKIP_SUBTREE : counted();
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                String name = file.getFileName().toString();
                if (attributes.isRegularFile() && SOURCE_NAME.matcher(name).matches()) {
                    found.computeIfAbsent(name, _ -> new ArrayList<>()).add(start.relativize(file));
                }
                return counted();
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) {
                return counted();
            }
        });
        sources = found;
        return found;
    }

    private FileVisitResult counted() {
        return ++entries > MAX_ENTRIES ? FileVisitResult.TERMINATE : FileVisitResult.CONTINUE;
    }

    private static List<String> withoutSharedIndent(List<String> lines) {
        List<String> spaced = lines.stream()
                .map(line -> line.replace("\t", "    ").stripTrailing())
                .toList();
        int indent = spaced.stream()
                .filter(line -> !line.isEmpty())
                .mapToInt(line -> line.length() - line.stripLeading().length())
                .min()
                .orElse(0);
        return spaced.stream()
                .map(line -> line.substring(Math.min(indent, line.length())))
                .map(line -> line.length() > MAX_LINE_LENGTH ? line.substring(0, MAX_LINE_LENGTH) + "…" : line)
                .toList();
    }
}
