package dev.rollscope.adapters.godot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.rollscope.adapters.godot.recording.GodotLogEntry;
import dev.rollscope.adapters.godot.recording.GodotMatchSplitter;
import dev.rollscope.adapters.godot.variant.GodotHashedKeyRules;
import dev.rollscope.adapters.godot.variant.GodotLogDialect;
import dev.rollscope.adapters.godot.variant.GodotRecordException;
import dev.rollscope.adapters.support.dump.LogByteRange;
import dev.rollscope.adapters.support.json.JsonValueDecoder;
import dev.rollscope.adapters.support.text.LogLine;
import dev.rollscope.adapters.support.text.LogLineReader;
import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.model.Hash;
import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.cache.BoundedCache;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.io.IOException;
import java.util.regex.Pattern;

/** Reads a log of JSON lines, as early versions of the addon and its converter write. */
final class GodotJsonLogReader implements LogLineReader.Listener {
    private static final Pattern ENTRY =
            Pattern.compile("\uFEFF?\\{(?=.*\"log_type\" ?: ?\\d)(?=.*\"(peer_id|frame_type)\" ?:)");

    /** More than one, in case the header is damaged. */
    private static final int PROBED_LINES = 3;

    private final LogFile file;
    private final GodotMatchSplitter matches;
    private final GodotParsedRecordBuilder builder = new GodotParsedRecordBuilder();
    private final BoundedCache<String, GodotRecordField> fieldsByName = new BoundedCache<>(4_096);
    private boolean cut;

    private GodotJsonLogReader(LogFile file, GodotMatchSplitter matches) {
        this.file = file;
        this.matches = matches;
    }

    static boolean recognises(byte[] head) {
        return new String(head, UTF_8)
                .lines()
                .limit(PROBED_LINES)
                .anyMatch(line -> ENTRY.matcher(line).lookingAt());
    }

    static void read(LogFile file, Reading reading, GodotMatchSplitter matches) throws IOException {
        GodotJsonLogReader log = new GodotJsonLogReader(file, matches);
        LogLineReader.read(file, reading, log);
        if (!log.cut) {
            matches.closed();
        }
    }

    @Override
    public void line(LogLine line) {
        Problem.Place place = new Problem.Line(line.number());
        try {
            // The converter can end with a line that is not an object.
            if (JsonState.JSON.read(line) instanceof StructValue fields) {
                matches.accept(entry(fields, line), GodotLogDialect.JSON_LINES, place);
            }
        } catch (MalformedTextException e) {
            if (line.terminated()) {
                matches.damaged(place, e.reason());
            } else {
                cut = true;
                matches.cut(place, "last line is cut short");
            }
        } catch (GodotRecordException e) {
            matches.damaged(place, "a record is damaged: " + e.getMessage());
        }
    }

    private GodotLogEntry entry(StructValue fields, LogLine line) throws GodotRecordException {
        builder.clear();
        for (int i = 0; i < fields.size(); i++) {
            GodotRecordField field = fieldsByName.get(fields.key(i), GodotRecordField::named);
            if (field.key() == GodotRecordField.FieldKey.STATE && fields.value(i) instanceof StructValue state) {
                Hash hash = state.get("$") instanceof Value.Int(long number) ? new Hash.Int(number) : null;
                builder.putState(JsonState.of(file, line, state), hash);
            } else {
                builder.put(field, field.scope().markLocalKeys(fields.value(i)));
            }
        }
        return builder.build();
    }

    @Override
    public void tooLong(long number) {
        matches.damaged(new Problem.Line(number), LogLineReader.TOO_LONG);
    }

    @Override
    public void chunkDone() {
        matches.publish();
    }

    /** A state in a JSON-lines log, read again from its line on demand. */
    private record JsonState(LogByteRange range, int checksum, long digest) implements StateRef {
        static final JsonValueDecoder JSON = new JsonValueDecoder(ListAlignment.BY_INDEX).keepingStrings();

        static JsonState of(LogFile file, LogLine line, StructValue logged) {
            HashStream64 stream = Hashing.komihash5_0().hashStream();
            digest(GodotHashedKeyRules.NODES.markLocalKeys(logged), stream);
            return new JsonState(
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
                return GodotHashedKeyRules.NODES.markLocalKeys(requireNonNull(((StructValue) record).get("state")));
            } catch (MalformedTextException e) {
                throw range.damaged(e.reason());
            }
        }

        @Override
        public int byteLength() {
            return range.length();
        }
    }
}
