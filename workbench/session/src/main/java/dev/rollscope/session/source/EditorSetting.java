package dev.rollscope.session.source;

import dev.rollscope.model.PluginApi;
import dev.rollscope.session.io.CommandWords;
import dev.rollscope.session.io.SettingsAndLogPaths;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.OutputFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The command that opens a source file at a line. It comes from the user's own settings, never from a project or a log.
 *
 * @param file holds the command, with {@code {file}} and {@code {line}} in it; it need not exist
 * @param searchPath the folders in which to look for a known editor if none is set
 */
@PluginApi
public record EditorSetting(Path file, List<Path> searchPath) {
    public static final String EXAMPLE = "code --goto {file}:{line}";
    private static final List<String> KNOWN = List.of(
            EXAMPLE,
            "cursor --goto {file}:{line}",
            "zed {file}:{line}",
            "subl {file}:{line}",
            "rider --line {line} {file}",
            "clion --line {line} {file}",
            "idea --line {line} {file}");
    private static final Pattern WITH_OWN_LINKS =
            Pattern.compile("(?:^|[/\\\\])(cursor|zed)(?:\\.exe)?$", Pattern.CASE_INSENSITIVE);

    /** Windows gives these to cmd.exe, which would interpret a file's name. */
    private static final Pattern BATCH_FILE = Pattern.compile(".*\\.(cmd|bat)", Pattern.CASE_INSENSITIVE);

    public static EditorSetting ofUser() {
        List<Path> folders = Stream.of(Objects.toString(System.getenv("PATH"), "")
                        .replace("\"", "")
                        .split(File.pathSeparator, -1))
                .map(Path::of)
                .filter(Path::isAbsolute)
                .toList();
        return new EditorSetting(SettingsAndLogPaths.configFolder().resolve("editor.txt"), folders);
    }

    /** The one that is set, or else that of the first known editor that is installed, or else "". */
    public String command() throws UserException {
        try {
            String set = Files.exists(file)
                    ? Files.readString(file).replace("\uFEFF", "").strip()
                    : "";
            return set.isEmpty()
                    ? KNOWN.stream().flatMap(this::installed).findFirst().orElse("")
                    : set;
        } catch (IOException e) {
            throw new UserException(file + " cannot be read", e);
        }
    }

    /** On Windows, VS Code has only a batch file on the path, and its program one folder up. */
    private Stream<String> installed(String command) {
        String program = command.substring(0, command.indexOf(' '));
        return searchPath.stream()
                .flatMap(folder -> File.separatorChar == '/'
                        ? Stream.of(folder.resolve(program))
                        : Stream.of(folder.resolve(program + ".exe"), folder.resolveSibling(program + ".exe")))
                .filter(path -> Files.isRegularFile(path) && Files.isExecutable(path))
                .map(path -> File.separatorChar == '/'
                        ? command
                        : '"' + path.toString() + '"' + command.substring(program.length()));
    }

    /** A blank command goes back to the default. */
    public void save(String command) throws UserException {
        if (!command.isBlank()) {
            words(command);
        }
        OutputFile.claimToEdit(file).write(command.strip() + "\n");
    }

    /** The path is put in after the command is split, so it stays within one argument. No shell is involved. */
    List<String> arguments(SourceExcerpt source) throws UserException {
        return words(command()).stream()
                .map(word -> word.replace("{line}", Integer.toString(source.line()))
                        .replace("{file}", source.file().toString()))
                .toList();
    }

    private static List<String> words(String command) throws UserException {
        List<String> words = CommandWords.split(command);
        if (words.getFirst().contains("{file}") || !command.contains("{file}")) {
            throw new UserException("The editor's command needs a program and then {file}, as in: " + EXAMPLE);
        }
        if (BATCH_FILE.matcher(words.getFirst()).matches()) {
            throw new UserException("A batch file runs in a shell. Name the editor's .exe instead.");
        }
        return words;
    }

    /** Does not wait for the editor. */
    public Process open(SourceExcerpt source) throws UserException {
        List<String> arguments = arguments(source);
        try {
            Process editor = new ProcessBuilder(arguments)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            editor.getOutputStream().close();
            return editor;
        } catch (IOException e) {
            throw new UserException("The editor " + arguments.getFirst() + " cannot be started", e);
        }
    }

    /** For a page, which cannot run a command. It is VS Code's link, unless the editor has one of the same form. */
    public String link(SourceExcerpt source) throws UserException {
        String command = command();
        Matcher editor = WITH_OWN_LINKS.matcher(
                command.isEmpty() ? "" : CommandWords.split(command).getFirst());
        String scheme = editor.find() ? editor.group(1).toLowerCase(Locale.ROOT) : "vscode";
        return scheme + "://file" + source.file().toUri().getRawPath() + ":" + source.line();
    }
}
