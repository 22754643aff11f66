package dev.rollscope.adapters.godot;

import static java.util.Objects.requireNonNull;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.rollscope.adapters.godot.variant.GodotHashScope;
import dev.rollscope.adapters.support.dump.LogByteRange;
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

/** A state in a JSON-lines log, read again from its line on demand. */
record GodotJsonState(LogByteRange range, int checksum, long digest) implements StateRef {
    static final JsonValueDecoder JSON = new JsonValueDecoder(ListAlignment.BY_INDEX).keepingStrings();

    static GodotJsonState of(LogFile file, LogLine line, StructValue logged) {
        HashStream64 stream = Hashing.komihash5_0().hashStream();
        digest(GodotHashScope.NODES.markLocalKeys(logged), stream);
        return new GodotJsonState(
                new LogByteRange(file, new Problem.Line(line.number()), line.offset(), line.length()),
                LogByteRange.checksum(line.buffer(), line.from(), line.length()),
                stream.getAsLong());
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
            Value record = JSON.read(range.read(checksum), 0, range.length());
            return GodotHashScope.NODES.markLocalKeys(requireNonNull(((StructValue) record).get("state")));
        } catch (MalformedTextException e) {
            throw range.damaged(e.reason());
        }
    }

    @Override
    public int byteLength() {
        return range.length();
    }
}
