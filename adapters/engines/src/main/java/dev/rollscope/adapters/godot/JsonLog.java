package dev.rollscope.adapters.godot;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.adapters.support.Line;
import dev.rollscope.adapters.support.LineReader;
import dev.rollscope.adapters.support.MalformedException;
import dev.rollscope.model.Hash;
import dev.rollscope.model.Problem;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.io.IOException;
import java.util.regex.Pattern;

/** Reads the JSON lines of early versions of the addon and of its converter. */
final class JsonLog implements LineReader.Listener {
    private static final Pattern ENTRY =
            Pattern.compile("\uFEFF?\\{(?=.*\"log_type\" ?: ?\\d)(?=.*\"(peer_id|frame_type)\" ?:)");

    /** More than one, in case the header is damaged. */
    private static final int LINES_TO_TELL = 3;

    private final LogFile file;
    private final Transcript transcript;
    private final EntryBuilder builder = new EntryBuilder();
    private boolean cut;

    private JsonLog(LogFile file, Transcript transcript) {
        this.file = file;
        this.transcript = transcript;
    }

    static boolean begins(byte[] head) {
        return new String(head, UTF_8)
                .lines()
                .limit(LINES_TO_TELL)
                .anyMatch(line -> ENTRY.matcher(line).lookingAt());
    }

    static void read(LogFile file, Reading reading, Transcript transcript) throws IOException {
        JsonLog log = new JsonLog(file, transcript);
        LineReader.read(file, reading, log);
        if (!log.cut) {
            transcript.closed();
        }
    }

    @Override
    public void line(Line line) {
        Problem.Place place = new Problem.Line(line.number());
        try {
            // The converter can end with a line that is not an object.
            if (JsonState.JSON.read(line) instanceof Struct fields) {
                transcript.accept(entry(fields, line), Dialect.JSON_LINES, place);
            }
        } catch (MalformedException e) {
            if (line.terminated()) {
                transcript.damaged(place, e.reason());
            } else {
                cut = true;
                transcript.cut(place, "last line is cut short");
            }
        } catch (BadRecordException e) {
            transcript.damaged(place, e.describe());
        }
    }

    private Entry entry(Struct fields, Line line) throws BadRecordException {
        builder.clear();
        for (int i = 0; i < fields.size(); i++) {
            Field field = builder.field(fields.key(i));
            if (field.key() == Field.Key.STATE && fields.value(i) instanceof Struct state) {
                Hash hash = state.get("$") instanceof Value.Int(long number) ? new Hash.Int(number) : null;
                builder.putState(new JsonState(file, line, state), hash);
            } else {
                builder.put(field, field.scope().mark(fields.value(i)));
            }
        }
        return builder.build();
    }

    @Override
    public void tooLong(long number) {
        transcript.damaged(new Problem.Line(number), LineReader.TOO_LONG);
    }

    @Override
    public void chunkDone() {
        transcript.publish();
    }
}
