package dev.rollscope.api.output;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;

/** The files of an extract. A state is the game's own data and bears no mark, so the summary beside it speaks for it. */
public final class ExtractFiles {
    public static final String SUMMARY = "extract.json";
    public static final String STATE = "state.json";
    public static final String BLOB = "state.bin";
    public static final String INPUTS = "inputs.json";
    public static final String EXPECTED = "expected.json";

    private static final OutputKind.Signature OF_SUMMARY =
            OutputKind.startsWith("\\{\\s*\"match\": .*\"summary\": .*\"stateFrame\": .*\"statePeer\": ");
    private static final OutputKind.Signature WITH_STATE = OutputKind.startsWith(".*\"stateFrame\": -?\\d");
    private static final OutputKind.Signature OF_INPUTS = OutputKind.startsWith("\\[\n  \\{\"frame\":");

    public static final OutputKind KIND = new OutputKind("an extract", false, ExtractFiles::isOne);

    private ExtractFiles() {}

    private static boolean isOne(Path file) throws IOException {
        Path summary = file.resolveSibling(SUMMARY);
        return switch (String.valueOf(file.getFileName())) {
            case SUMMARY, EXPECTED -> OF_SUMMARY.isIn(summary);
            case STATE -> OF_SUMMARY.isIn(summary) && WITH_STATE.isIn(summary);
            case BLOB -> OF_SUMMARY.isIn(summary) && isSpeltOutIn(file.resolveSibling(STATE), file);
            case INPUTS -> OF_SUMMARY.isIn(summary) && OF_INPUTS.isIn(file);
            default -> false;
        };
    }

    private static boolean isSpeltOutIn(Path state, Path blob) throws IOException {
        return Files.size(blob) < Files.size(state)
                && Files.readString(state)
                        .contains('"' + Base64.getEncoder().encodeToString(Files.readAllBytes(blob)) + '"');
    }
}
