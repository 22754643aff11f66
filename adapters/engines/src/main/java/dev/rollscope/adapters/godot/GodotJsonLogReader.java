package dev.rollscope.adapters.godot;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.adapters.godot.recording.GodotLogEntry;
import dev.rollscope.adapters.godot.recording.GodotMatchSplitter;
import dev.rollscope.adapters.godot.variant.GodotLogDialect;
import dev.rollscope.adapters.godot.variant.GodotRecordException;
import dev.rollscope.adapters.support.text.LogLine;
import dev.rollscope.adapters.support.text.LogLineReader;
import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.model.Hash;
import dev.rollscope.model.Problem;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.cache.BoundedCache;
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
    private final GodotEntryBuilder builder = new GodotEntryBuilder();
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
            if (GodotJsonState.JSON.read(line) instanceof StructValue fields) {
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
                builder.putState(GodotJsonState.of(file, line, state), hash);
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
}
