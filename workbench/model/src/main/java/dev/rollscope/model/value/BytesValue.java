package dev.rollscope.model.value;

import dev.rollscope.model.PluginApi;
import java.util.Arrays;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Raw bytes, compared by offset. */
@PluginApi
public final class BytesValue implements Value {
    private static final String BLOB_KEY = "blob";

    private final byte[] content;
    private final int start;

    /** Takes the array over: the caller must not change it afterwards. */
    public BytesValue(byte[] content) {
        this(content, 0);
    }

    /** The tail of a snapshot, whose offsets count from the start of the snapshot. */
    public BytesValue(byte[] content, int start) {
        this.content = content;
        this.start = start;
    }

    public int start() {
        return start;
    }

    /** The offset after the last byte. */
    public int end() {
        return start + content.length;
    }

    /** Whether a state is raw bytes without field names, and so cannot be compared with a state that has them. */
    public static boolean isBlobState(Value state) {
        return state instanceof StructValue struct && struct.size() == 1 && struct.get(BLOB_KEY) instanceof BytesValue;
    }

    /** These bytes as a whole state, with paths such as {@code blob[12]}. */
    public StructValue asBlobState() {
        return StructValue.builder().put(BLOB_KEY, this).build();
    }

    public int size() {
        return content.length;
    }

    public int at(int offset) {
        return Byte.toUnsignedInt(content[offset - start]);
    }

    public String base64() {
        return Base64.getEncoder().encodeToString(content);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof BytesValue bytes && start == bytes.start && Arrays.equals(content, bytes.content);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(content);
    }

    @Override
    public String toString() {
        return JsonPrinter.text(this);
    }
}
