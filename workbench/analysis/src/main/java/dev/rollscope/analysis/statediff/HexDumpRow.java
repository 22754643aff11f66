package dev.rollscope.analysis.statediff;

import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.BytesValue;
import dev.rollscope.model.value.PathStep;
import dev.rollscope.model.value.Value;
import java.util.HexFormat;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The bytes around an offset, as a hex diff shows them. */
record HexDumpRow(AttributePath bytesPath, int first) {
    private static final int WIDTH = 8;

    /** The row that holds a path such as {@code blob[12]}, if that is a byte of the state. */
    static Optional<HexDumpRow> around(AttributePath path, @Nullable Value state) {
        AttributePath parent = path.prefix(path.steps().size() - 1);
        return state != null
                        && path.steps().getLast() instanceof PathStep.Index(int offset)
                        && parent.in(state) instanceof BytesValue
                ? Optional.of(new HexDumpRow(parent, offset - offset % WIDTH))
                : Optional.empty();
    }

    /** "blob[8…15]". */
    String label() {
        return bytesPath + "[" + first + "…" + (first + WIDTH - 1) + "]";
    }

    /** "00 1f a0 -- --", with dashes for the bytes that the state lacks. */
    String in(Value state) {
        return IntStream.range(first, first + WIDTH)
                .mapToObj(
                        offset -> bytesPath.child(new PathStep.Index(offset)).in(state) instanceof Value.Int(long value)
                                ? HexFormat.of().toHexDigits((byte) value)
                                : "--")
                .collect(Collectors.joining(" "));
    }
}
