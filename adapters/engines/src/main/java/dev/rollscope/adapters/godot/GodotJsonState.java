package dev.rollscope.adapters.godot;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.rollscope.adapters.godot.variant.GodotHashScope;
import dev.rollscope.adapters.support.json.JsonValueDecoder;
import dev.rollscope.adapters.support.text.LogLine;
import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.io.IOException;
import java.util.zip.CRC32C;

/** A state in a JSON-lines log, read again from its line on demand. */
final class GodotJsonState implements StateRef {
    static final JsonValueDecoder JSON = new JsonValueDecoder(ListAlignment.BY_INDEX).keepingStrings();

    private final LogFile file;
    private final long lineNumber;
    private final long offset;
    private final int length;
    private final long digest;
    private final int checksum;

    GodotJsonState(LogFile file, LogLine line, StructValue logged) {
        this.file = file;
        this.lineNumber = line.number();
        this.offset = line.offset();
        this.length = line.length();
        this.checksum = checksum(line.buffer(), line.from(), length);
        HashStream64 stream = Hashing.komihash5_0().hashStream();
        digest(GodotHashScope.NODES.markLocalKeys(logged), stream);
        this.digest = stream.getAsLong();
    }

    private static void digest(Value value, HashStream64 stream) {
        switch (value) {
            case StructValue struct -> {
                stream.putChar('{');
                for (int i = 0; i < struct.size(); i++) {
                    String key = struct.key(i);
                    if (!struct.isLocal(key)) {
                        digest(
                                struct.value(i),
                                stream.putChar(':').putInt(key.length()).putChars(key));
                    }
                }
                stream.putChar('}');
            }
            case Value.Int(long number) -> stream.putChar('i').putLong(number);
            case Value.Real(double number) -> stream.putChar('f').putDouble(number);
            default -> {
                String text = JsonPrinter.text(value);
                stream.putChar('j').putInt(text.length()).putChars(text);
            }
        }
    }

    @Override
    public Value read() throws UnreadableException {
        try {
            byte[] line = new byte[length];
            int read = file.read(offset, line, 0, length);
            if (checksum(line, 0, read) == checksum
                    && JSON.read(line, 0, read) instanceof StructValue fields
                    && fields.get("state") instanceof StructValue state) {
                return GodotHashScope.NODES.markLocalKeys(state);
            }
            throw unreadable("the file has changed since it was opened");
        } catch (IOException | MalformedTextException e) {
            throw unreadable(String.valueOf(e.getMessage()));
        }
    }

    private static int checksum(byte[] bytes, int from, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, from, length);
        return (int) crc.getValue();
    }

    private UnreadableException unreadable(String cause) {
        return new UnreadableException(file.problem(
                new Problem.Line(lineNumber), Problem.Severity.DAMAGE, "a state cannot be read: " + cause));
    }

    @Override
    public long digest() {
        return digest;
    }

    @Override
    public int byteLength() {
        return length;
    }
}
