package dev.rollscope.session.settings;

import dev.rollscope.model.PluginApi;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.session.io.SettingsAndLogPaths;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.OutputFile;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The attributes that are not to be compared.
 *
 * @param file holds the {@code stored} patterns, one a line; it need not exist yet
 * @param given patterns that are not stored, such as those of {@code --ignore}
 */
@PluginApi
public record IgnoreRules(Path file, List<PathPattern> stored, List<PathPattern> given) {
    public static final String FILE_NAME = ".rollscopeignore";

    private static final String HEADING = "# Attributes that Rollscope does not compare: one path pattern a line.\n";
    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final long MAX_BYTES = 1 << 20;

    /** Pass the user's working folder, never that of the logs: their sender could otherwise hide a desync. */
    public static Path fileFor(Path folder) {
        return SettingsAndLogPaths.nearest(folder, FILE_NAME);
    }

    public static IgnoreRules read(Path file, List<PathPattern> given) throws UserException {
        List<PathPattern> stored = new ArrayList<>();
        List<String> lines = text(file).lines().map(IgnoreRules::bare).toList();
        for (int index = 0; index < lines.size(); index++) {
            try {
                if (!lines.get(index).isEmpty() && !lines.get(index).startsWith("#")) {
                    stored.add(PathPattern.parse(lines.get(index)));
                }
            } catch (IllegalArgumentException e) {
                throw new UserException(file + ", line " + (index + 1) + ": " + e.getMessage() + ".");
            }
        }
        return new IgnoreRules(file, List.copyOf(stored), List.copyOf(given));
    }

    public List<PathPattern> patterns() {
        return Stream.concat(stored.stream(), given.stream()).distinct().toList();
    }

    /** Adds a line to the file as it is now, so that comments and other people's edits stay. */
    public IgnoreRules with(PathPattern pattern) throws UserException {
        OutputFile output = OutputFile.claimToEdit(file);
        if (!read(file, given).stored.contains(pattern)) {
            String before = Files.exists(file) ? text(file) : HEADING;
            String lineEnd = before.contains("\r\n") ? "\r\n" : "\n";
            output.write(before + (before.isEmpty() || before.endsWith("\n") ? "" : lineEnd) + pattern + lineEnd);
        }
        return read(file, given);
    }

    /** Adds a pattern without storing it. */
    public IgnoreRules withGiven(PathPattern pattern) {
        return new IgnoreRules(
                file, stored, Stream.concat(given.stream(), Stream.of(pattern)).toList());
    }

    public IgnoreRules without(PathPattern pattern) throws UserException {
        OutputFile output = OutputFile.claimToEdit(file);
        if (read(file, given).stored.contains(pattern)) {
            output.write(Pattern.compile("(?<=\n)")
                    .splitAsStream(text(file))
                    .filter(line -> !bare(line).equals(pattern.toString()))
                    .collect(Collectors.joining()));
        }
        return read(file, given.stream().filter(other -> !other.equals(pattern)).toList());
    }

    private static String bare(String line) {
        return line.replace(BYTE_ORDER_MARK, "").strip();
    }

    private static String text(Path file) throws UserException {
        try {
            if (Files.notExists(file)) {
                return "";
            }
            if (Files.size(file) > MAX_BYTES) {
                throw new UserException(file + " is larger than the limit of 1 MiB for ignore rules.");
            }
            return Files.readString(file);
        } catch (CharacterCodingException _) {
            throw new UserException(file + " is not UTF-8 text. Save it as UTF-8.");
        } catch (IOException e) {
            throw new UserException(file + " cannot be read", e);
        }
    }
}
