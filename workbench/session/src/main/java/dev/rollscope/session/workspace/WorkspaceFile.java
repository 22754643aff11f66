package dev.rollscope.session.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.rollscope.analysis.grouping.logs.LogToPeerAssignment;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.session.io.SettingsAndLogPaths;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.OutputFile;
import dev.rollscope.session.output.OutputFileBatch;
import dev.rollscope.session.output.OutputFileKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Reads and writes workspaces. Not for the JavaFX thread. */
public final class WorkspaceFile {
    public static final String EXTENSION = ".rollscope";

    public static final OutputFileKind KIND =
            new OutputFileKind("a workspace", false, OutputFileKind.startsWith("\\{\\s*\"rollscopeWorkspace\""));

    private static final String ASSIGNMENTS = "assignments";
    private static final long MAX_BYTES = 16 << 20;

    private WorkspaceFile() {}

    /** Set up on first use, since most starts of the window read no workspace. */
    private static final class Mapper {
        static final JsonMapper JSON = JsonMapper.builder()
                .enable(SerializationFeature.INDENT_OUTPUT)
                .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
                .changeDefaultNullHandling(_ -> JsonSetter.Value.forContentNulls(Nulls.FAIL))
                .build();
    }

    public static boolean isWorkspace(Path path) {
        return path.toString().toLowerCase(Locale.ROOT).endsWith(EXTENSION) && !Files.isDirectory(path);
    }

    public static SavedWorkspace read(Path file) throws UserException {
        try {
            if (Files.size(file) > MAX_BYTES) {
                throw damaged(file, "", "it is larger than the limit of 16 MiB");
            }
            byte[] bytes = Files.readAllBytes(file);
            JsonNode version = Mapper.JSON.readTree(bytes).path("rollscopeWorkspace");
            if (!version.isInt()) {
                throw damaged(file, "", "it has no `rollscopeWorkspace` version");
            }
            if (version.intValue() != SavedWorkspace.VERSION) {
                throw new UserException(file + " is a workspace of version " + version
                        + ", and this Rollscope reads version " + SavedWorkspace.VERSION + ".");
            }
            return checked(Mapper.JSON.readValue(bytes, SavedWorkspace.class), file);
        } catch (JacksonException e) {
            TokenStreamLocation place = e.getLocation();
            String cause = e.getPath().isEmpty()
                    ? "it is not valid JSON"
                    : "`" + e.getPath().getFirst().getPropertyName() + "` is missing or invalid";
            throw damaged(file, place == null ? "" : ", line " + place.getLineNr(), cause);
        } catch (IOException e) {
            throw new UserException(file + " cannot be read", e);
        }
    }

    /** The optional assignments of a workspace that {@link #read} has accepted. */
    static List<LogToPeerAssignment> assignmentsOf(Path file) throws UserException {
        try {
            JsonNode saved = Mapper.JSON.readTree(file).get(ASSIGNMENTS);
            return saved == null || saved.isNull()
                    ? List.of()
                    : Stream.of(Mapper.JSON.treeToValue(saved, SavedAssignment[].class))
                            .flatMap(each -> each.in(file).stream())
                            .toList();
        } catch (JacksonException | IllegalArgumentException _) {
            throw damaged(file, "", "`" + ASSIGNMENTS + "` is invalid");
        }
    }

    /** Validates every value now, while an error can still name the file. */
    private static SavedWorkspace checked(SavedWorkspace workspace, Path file) throws UserException {
        SavedWorkspace.Place place = workspace.place();
        boolean whole = Stream.of(workspace.logs(), workspace.match(), workspace.view(), place, workspace.pins())
                        .allMatch(Objects::nonNull)
                && Stream.of(workspace.bookmarks(), workspace.notes(), workspace.settings(), workspace.layout())
                        .allMatch(Objects::nonNull)
                && workspace.notes().stream().allMatch(note -> Objects.nonNull(note.text()))
                && Double.isFinite(place.firstVisible() + place.visibleFrames());
        if (!whole) {
            throw damaged(file, "", "a value is null or out of range");
        }
        try {
            workspace.pins().forEach(AttributePath::parse);
            Stream.ofNullable(place.selected()).forEach(AttributePath::parse);
            return workspace;
        } catch (IllegalArgumentException e) {
            throw damaged(file, "", String.valueOf(e.getMessage()));
        }
    }

    private static UserException damaged(Path file, String place, String cause) {
        return new UserException(file + place + ": the workspace is damaged (" + cause + "). It is left as it is.");
    }

    public static void write(SavedWorkspace workspace, OutputFile file) throws UserException {
        file.write(out -> out.write(bytesOf(workspace)));
    }

    /** Saves a workspace that names these logs. Returns the folder next to it that temporary logs were copied to. */
    public static Optional<Path> share(
            SavedWorkspace workspace, List<Path> logs, List<LogToPeerAssignment> assignments, OutputFile file)
            throws UserException {
        try (OutputFileBatch batch = new OutputFileBatch()) {
            Optional<Path> copies = TemporaryLogCopier.copyBeside(file.path(), logs, batch);
            Function<Path, String> name = log ->
                    relative(copies.isEmpty() ? log : TemporaryLogCopier.placeIn(copies.get(), log), file.path());
            ObjectNode saved = Mapper.JSON.valueToTree(
                    workspace.toShare(logs.stream().map(name).toList(), workspace.view(), workspace.layout()));
            if (!assignments.isEmpty()) {
                Stream<SavedAssignment> stored = assignments.stream().map(each -> SavedAssignment.of(each, name));
                saved.putPOJO(ASSIGNMENTS, stored.toList());
            }
            batch.write(file, out -> out.write(bytesOf(saved)));
            batch.publish();
            return copies;
        }
    }

    private static byte[] bytesOf(Object workspace) {
        return (Mapper.JSON.writeValueAsString(workspace) + "\n").getBytes(UTF_8);
    }

    /** Logs are named relative to the workspace, so that the two can be moved together. */
    private static String relative(Path log, Path file) {
        Path absolute = log.toAbsolutePath().normalize();
        Path folder = folderOf(file);
        boolean sameDrive = Objects.equals(absolute.getRoot(), folder.getRoot());
        String text = SettingsAndLogPaths.withSlashes(sameDrive ? folder.relativize(absolute) : absolute);
        return text.isEmpty() ? "." : text;
    }

    /** Empty for a name from another system that this one forbids, such as one with a colon on Windows. */
    static Optional<Path> resolve(String log, Path file) {
        try {
            return Optional.of(folderOf(file).resolve(log).normalize());
        } catch (InvalidPathException _) {
            return Optional.empty();
        }
    }

    private static Path folderOf(Path file) {
        return requireNonNull(file.toAbsolutePath().normalize().getParent());
    }

    /** A {@link LogToPeerAssignment} as stored. The component names are the file's keys; {@code log} is relative to it. */
    private record SavedAssignment(
            @Nullable String log,
            int run,
            @Nullable String match,
            @Nullable String peer,
            boolean skipped) {

        static SavedAssignment of(LogToPeerAssignment stated, Function<Path, String> name) {
            String log = stated.path() == null ? null : name.apply(stated.path());
            return new SavedAssignment(log, stated.run(), stated.match(), stated.peer(), stated.skipped());
        }

        Optional<LogToPeerAssignment> in(Path file) {
            return log == null
                    ? Optional.of(new LogToPeerAssignment(null, run, match, peer, skipped))
                    : resolve(log, file).map(path -> new LogToPeerAssignment(path, run, match, peer, skipped));
        }
    }
}
