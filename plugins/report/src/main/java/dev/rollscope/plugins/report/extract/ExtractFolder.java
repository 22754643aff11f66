package dev.rollscope.plugins.report.extract;

import static dev.rollscope.api.output.ExtractFiles.BLOB;
import static dev.rollscope.api.output.ExtractFiles.EXPECTED;
import static dev.rollscope.api.output.ExtractFiles.INPUTS;
import static dev.rollscope.api.output.ExtractFiles.STATE;
import static dev.rollscope.api.output.ExtractFiles.SUMMARY;

import dev.rollscope.analysis.compare.Contrast;
import dev.rollscope.analysis.compare.Side;
import dev.rollscope.analysis.trace.Ignored;
import dev.rollscope.api.Terminal;
import dev.rollscope.api.UserException;
import dev.rollscope.api.cli.Fields;
import dev.rollscope.api.cli.JsonLayout;
import dev.rollscope.api.output.ExtractFiles;
import dev.rollscope.api.output.InputFiles;
import dev.rollscope.api.output.OutputBatch;
import dev.rollscope.api.output.OutputFile;
import dev.rollscope.api.output.Overwrite;
import dev.rollscope.model.Hash;
import dev.rollscope.model.value.Bytes;
import dev.rollscope.model.value.Json;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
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

/** The files of an extract. Their names are fixed, so nothing from a log ever becomes a path. */
final class ExtractFolder {

    private final Map<String, OutputFile> files = new LinkedHashMap<>();

    /** Checks, and writes nothing yet. */
    ExtractFolder(Path folder, Overwrite overwrite, InputFiles inputs) throws UserException {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new UserException(folder + " is a file, and an extract is a folder. Choose another name.");
        }
        for (String name : List.of(STATE, BLOB, INPUTS, EXPECTED, SUMMARY)) {
            files.put(name, OutputFile.claim(folder.resolve(name), ExtractFiles.KIND, overwrite, inputs));
        }
    }

    /** Gives the names of the files that it wrote. */
    List<String> write(Extract extract) throws UserException {
        Map<String, byte[]> contents = new LinkedHashMap<>();
        extract.start().map(Start::state).ifPresent(state -> {
            contents.put(STATE, json(state));
            if (Bytes.isBlobState(state) && state instanceof Struct struct && struct.value(0) instanceof Bytes blob) {
                contents.put(BLOB, Base64.getDecoder().decode(blob.base64()));
            }
        });
        if (!extract.inputs().isEmpty()) {
            contents.put(INPUTS, lines(extract.inputs()));
        }
        contents.put(EXPECTED, json(expected(extract)));
        contents.put(SUMMARY, json(summary(extract)));
        try (OutputBatch batch = new OutputBatch()) {
            for (Map.Entry<String, OutputFile> file : files.entrySet()) {
                byte[] content = contents.get(file.getKey());
                if (content != null) {
                    batch.write(file.getValue(), out -> out.write(content));
                } else {
                    batch.removeIfOwn(file.getValue(), ExtractFiles.KIND.signature());
                }
            }
            batch.publish();
        }
        return List.copyOf(contents.keySet());
    }

    private static Value summary(Extract extract) {
        Optional<Start> start = extract.start();
        Ignored ignored = Ignored.of(extract.analysis());
        return new Fields()
                .text("match", extract.analysis().match().id())
                .text("summary", extract.analysis().verdict().headline())
                .whole("stateFrame", start.map(Start::frame).orElse(null))
                .text("statePeer", start.map(agreed -> agreed.peer().name()).orElse(null))
                .text("stateHash", start.map(Start::hash).map(Hash::text).orElse(null))
                .whole("firstFrame", extract.replayed().first())
                .whole("lastFrame", extract.replayed().last())
                .value("complete", Value.of(extract.isComplete()))
                .texts("warnings", extract.warnings())
                .text("ignored", ignored.rules().isEmpty() ? null : ignored.summary())
                .build();
    }

    /** What each peer that settled the last frame made of it. */
    private static Value expected(Extract extract) {
        List<Side> sides =
                Side.settled(extract.analysis().match(), extract.replayed().last());
        Contrast contrast = extract.analysis().comparison().contrast(sides);
        Fields peers = new Fields();
        for (int at = 0; at < sides.size(); at++) {
            Hash hash = sides.get(at).hash();
            peers.value(
                    sides.get(at).label(),
                    new Fields()
                            .text("hash", hash == null ? null : hash.text())
                            .value("state", contrast.state(at))
                            .build());
        }
        return peers.build();
    }

    private static byte[] json(Value document) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Terminal out = new Terminal(bytes, OutputStream.nullOutputStream(), false);
        JsonLayout.print(document, out);
        out.flush();
        return bytes.toByteArray();
    }

    /** A list and not JSON Lines, which would be taken for another peer's log if it lay among the logs. */
    private static byte[] lines(List<FrameInputs> frames) {
        return frames.stream()
                .map(frame -> "  " + Json.text(frame.json()))
                .collect(Collectors.joining(",\n", "[\n", "\n]\n"))
                .getBytes(StandardCharsets.UTF_8);
    }
}
