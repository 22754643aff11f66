package dev.rollscope.plugins.report.extract;

import static dev.rollscope.session.output.ReproExtractFiles.BLOB;
import static dev.rollscope.session.output.ReproExtractFiles.EXPECTED;
import static dev.rollscope.session.output.ReproExtractFiles.INPUTS;
import static dev.rollscope.session.output.ReproExtractFiles.STATE;
import static dev.rollscope.session.output.ReproExtractFiles.SUMMARY;

import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.compare.FrameComparator;
import dev.rollscope.analysis.trace.IgnoreRuleCoverage;
import dev.rollscope.api.Terminal;
import dev.rollscope.cli.JsonObjectBuilder;
import dev.rollscope.cli.JsonPrettyPrinter;
import dev.rollscope.model.Hash;
import dev.rollscope.model.value.BytesValue;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.report.extract.ReproExtract.StartState;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.OutputFile;
import dev.rollscope.session.output.OutputFileBatch;
import dev.rollscope.session.output.OverwritePolicy;
import dev.rollscope.session.output.ProtectedFiles;
import dev.rollscope.session.output.ReproExtractFiles;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Writes the files of an extract. Their names are fixed, so nothing from a log ever becomes a path. */
final class ReproFolderWriter {

    private final Map<String, OutputFile> files = new LinkedHashMap<>();

    /** Claims the files, and writes nothing yet. */
    ReproFolderWriter(Path folder, OverwritePolicy overwrite, ProtectedFiles inputs) throws UserException {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new UserException(folder + " is a file, and an extract is a folder. Choose another name.");
        }
        for (String name : List.of(STATE, BLOB, INPUTS, EXPECTED, SUMMARY)) {
            files.put(name, OutputFile.claim(folder.resolve(name), ReproExtractFiles.KIND, overwrite, inputs));
        }
    }

    /** Gives the names of the files that it wrote. */
    List<String> write(ReproExtract extract) throws UserException {
        Map<String, byte[]> contents = new LinkedHashMap<>();
        extract.start().map(StartState::state).ifPresent(state -> {
            contents.put(STATE, json(state));
            if (BytesValue.isBlobState(state)
                    && state instanceof StructValue struct
                    && struct.value(0) instanceof BytesValue blob) {
                contents.put(BLOB, Base64.getDecoder().decode(blob.base64()));
            }
        });
        if (!extract.inputs().isEmpty()) {
            contents.put(INPUTS, lines(extract.inputs()));
        }
        contents.put(EXPECTED, json(expected(extract)));
        contents.put(SUMMARY, json(summary(extract)));
        try (OutputFileBatch batch = new OutputFileBatch()) {
            for (Map.Entry<String, OutputFile> file : files.entrySet()) {
                byte[] content = contents.get(file.getKey());
                if (content != null) {
                    batch.write(file.getValue(), out -> out.write(content));
                } else {
                    batch.removeIfOwn(file.getValue(), ReproExtractFiles.KIND.signature());
                }
            }
            batch.publish();
        }
        return List.copyOf(contents.keySet());
    }

    private static Value summary(ReproExtract extract) {
        Optional<StartState> start = extract.start();
        IgnoreRuleCoverage ignored = IgnoreRuleCoverage.of(extract.analysis());
        return new JsonObjectBuilder()
                .text("match", extract.analysis().match().id())
                .text("summary", extract.analysis().verdict().headline())
                .whole("stateFrame", start.map(StartState::frame).orElse(null))
                .text("statePeer", start.map(agreed -> agreed.peer().name()).orElse(null))
                .text("stateHash", start.map(StartState::hash).map(Hash::text).orElse(null))
                .whole("firstFrame", extract.replayed().first())
                .whole("lastFrame", extract.replayed().last())
                .value("complete", Value.of(extract.isComplete()))
                .texts("warnings", extract.warnings())
                .text("ignored", ignored.rules().isEmpty() ? null : ignored.summary())
                .build();
    }

    /** Each peer's hash and state after the last frame, if it settled that frame. */
    private static Value expected(ReproExtract extract) {
        List<ComparisonSide> sides = ComparisonSide.settled(
                extract.analysis().match(), extract.replayed().last());
        FrameComparator comparator = extract.analysis().comparison().comparator(sides);
        JsonObjectBuilder peers = new JsonObjectBuilder();
        for (int at = 0; at < sides.size(); at++) {
            Hash hash = sides.get(at).hash();
            peers.value(
                    sides.get(at).label(),
                    new JsonObjectBuilder()
                            .text("hash", hash == null ? null : hash.text())
                            .value("state", comparator.state(at))
                            .build());
        }
        return peers.build();
    }

    private static byte[] json(Value document) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Terminal out = new Terminal(bytes, OutputStream.nullOutputStream(), false);
        JsonPrettyPrinter.print(document, out);
        out.flush();
        return bytes.toByteArray();
    }

    /** A list and not JSON Lines, which would be taken for another peer's log if it lay among the logs. */
    private static byte[] lines(List<RealFrameInputs> frames) {
        return frames.stream()
                .map(frame -> "  " + JsonPrinter.text(frame.json()))
                .collect(Collectors.joining(",\n", "[\n", "\n]\n"))
                .getBytes(StandardCharsets.UTF_8);
    }
}
