package dev.rollscope.cli;

import dev.rollscope.analysis.grouping.logs.LogToPeerAssignment;
import dev.rollscope.model.PluginApi;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.SettingsAndLogPaths;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.workspace.ResolvedLogPaths;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options by which a user states which logs are which peer of which match. */
@PluginApi
public final class LogAssignmentOptions {
    private static final Pattern RUN = Pattern.compile("(.+)#([1-9][0-9]{0,5})");

    @Option(names = "--one-match", description = "Treat all the logs as one match, whatever their ids and names.")
    boolean oneMatch;

    @Option(
            names = "--match-log",
            paramLabel = "ID=LOG",
            description = "Put this log, or folder of logs, in the match ID. LOG#2 is a file's second match.")
    List<String> matches = new ArrayList<>();

    @Option(
            names = "--peer-log",
            paramLabel = "NAME=LOG",
            description = "Treat this log, or folder of logs, as the peer NAME.")
    List<String> peers = new ArrayList<>();

    @Option(names = "--skip", paramLabel = "LOG", description = "Do not read this file or folder.")
    List<String> skipped = new ArrayList<>();

    /** The workbench with the assignments of any workspace among the paths, and then those of the options. */
    public Workbench applyTo(Workbench workbench, ResolvedLogPaths given) throws UserException {
        return workbench.withAssignments(Stream.concat(given.assignments().stream(), parse(given.logs()).stream())
                .toList());
    }

    private List<LogToPeerAssignment> parse(List<Path> given) throws UserException {
        List<LogToPeerAssignment> all = new ArrayList<>(oneMatch ? List.of(LogToPeerAssignment.ONE_MATCH) : List.of());
        for (String text : matches) {
            int sign = equalsSign("--match-log", "ID", text);
            all.add(assignment(text.substring(sign + 1), text.substring(0, sign), null, given));
        }
        for (String text : peers) {
            int sign = equalsSign("--peer-log", "NAME", text);
            all.add(assignment(text.substring(sign + 1), null, text.substring(0, sign), given));
        }
        for (String text : skipped) {
            all.add(assignment(text, null, null, given));
        }
        return all;
    }

    private static int equalsSign(String option, String key, String text) throws UserException {
        int sign = text.indexOf('=');
        if (sign < 1 || sign == text.length() - 1) {
            throw new UserException(option + " takes " + key + "=LOG, and not \"" + text + "\".");
        }
        return sign;
    }

    private static LogToPeerAssignment assignment(
            String log, @Nullable String match, @Nullable String peer, List<Path> given) throws UserException {
        boolean skip = match == null && peer == null;
        Matcher run = RUN.matcher(log);
        Optional<Path> whole = find(log, given);
        if (run.matches() && whole.filter(Files::exists).isEmpty()) {
            Optional<Path> file = find(run.group(1), given);
            if (file.isPresent()) {
                return new LogToPeerAssignment(file.get(), Integer.parseInt(run.group(2)), match, peer, skip);
            }
        }
        Path file = whole.orElseThrow(() -> new UserException(log + " is not among the logs that were given."));
        return new LogToPeerAssignment(file, 0, match, peer, skip);
    }

    /** Looks for a log from the working folder, and then in and next to each of the paths that are opened. */
    private static Optional<Path> find(String log, List<Path> given) {
        List<Path> roots = given.stream().map(LogAssignmentOptions::absolute).toList();
        try {
            Stream<Path> fromWorkingFolder =
                    roots.stream().limit(1).map(root -> root.getFileSystem().getPath(log));
            List<Path> places = Stream.of(
                            fromWorkingFolder,
                            roots.stream().map(root -> root.resolve(log)),
                            roots.stream().map(root -> root.resolveSibling(log)))
                    .flatMap(some -> some.map(LogAssignmentOptions::absolute))
                    .filter(path -> roots.stream().anyMatch(root -> path.startsWith(root) || root.startsWith(path)))
                    .toList();
            // Inside an archive the last candidate wins: it reads the name as messages print it, "night.zip/ann.jsonl".
            return places.stream()
                    .filter(Files::exists)
                    .findFirst()
                    .or(() -> places.stream()
                            .filter(path ->
                                    SettingsAndLogPaths.archiveAbove(path).isPresent())
                            .reduce((_, later) -> later));
        } catch (InvalidPathException _) {
            return Optional.empty();
        }
    }

    private static Path absolute(Path path) {
        return path.toAbsolutePath().normalize();
    }
}
