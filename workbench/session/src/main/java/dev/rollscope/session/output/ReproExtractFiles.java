package dev.rollscope.session.output;

import dev.rollscope.model.PluginApi;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;

/**
 * Names and recognises the files that {@code extract} writes. A state file is the game's own data and has no signature,
 * so it is recognised by the summary next to it.
 */
@PluginApi
public final class ReproExtractFiles {
    public static final String SUMMARY = "extract.json";
    public static final String STATE = "state.json";
    public static final String BLOB = "state.bin";
    public static final String INPUTS = "inputs.json";
    public static final String EXPECTED = "expected.json";

    private static final OutputFileKind.Signature OF_SUMMARY =
            OutputFileKind.startsWith("\\{\\s*\"match\": .*\"summary\": .*\"stateFrame\": .*\"statePeer\": ");
    private static final OutputFileKind.Signature WITH_STATE = OutputFileKind.startsWith(".*\"stateFrame\": -?\\d");
    private static final OutputFileKind.Signature OF_INPUTS = OutputFileKind.startsWith("\\[\n  \\{\"frame\":");

    public static final OutputFileKind KIND =
            new OutputFileKind("an extract", false, ReproExtractFiles::belongsToExtract);

    private ReproExtractFiles() {}

    private static boolean belongsToExtract(Path file) throws IOException {
        Path summary = file.resolveSibling(SUMMARY);
        return switch (String.valueOf(file.getFileName())) {
            case SUMMARY, EXPECTED -> OF_SUMMARY.isIn(summary);
            case STATE -> OF_SUMMARY.isIn(summary) && WITH_STATE.isIn(summary);
            case BLOB -> OF_SUMMARY.isIn(summary) && isEncodedIn(file.resolveSibling(STATE), file);
            case INPUTS -> OF_SUMMARY.isIn(summary) && OF_INPUTS.isIn(file);
            default -> false;
        };
    }

    private static boolean isEncodedIn(Path state, Path blob) throws IOException {
        return Files.size(blob) < Files.size(state)
                && Files.readString(state)
                        .contains('"' + Base64.getEncoder().encodeToString(Files.readAllBytes(blob)) + '"');
    }
}
