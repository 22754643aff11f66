package dev.rollscope.adapters.slippi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rollscope.adapters.slippi.SlippiFrameState.Digester;
import dev.rollscope.adapters.support.text.ParsedBytesCache;
import dev.rollscope.model.Event;
import dev.rollscope.model.Problem;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.Value;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Groups the events of one replay into passes. It does not rely on the stream's stated length, which may be wrong. */
final class SlippiFrameIndexer {
    private static final int STREAM_AT = SlippiAdapter.MAGIC.length + Integer.BYTES;
    private static final ByteBuffer METADATA = ByteBuffer.wrap("U\10metadata".getBytes(ISO_8859_1));
    private static final int FIRST_FRAME = -123;
    private static final int MAX_ROLLBACK = 64;
    private static final int MAX_FRAME_BYTES = 1 << 20;
    private static final int INPUT_AT = 0x19;
    private static final int INPUT_END = 0x31;

    private final LogFile file;
    private final Reading reading;
    private final SlippiEventCursor cursor;
    private final SlippiEventSizeTable table;
    private final long statedEnd;
    private final List<SlippiPass> passes = new ArrayList<>();
    private final ParsedBytesCache<Value> inputs = new ParsedBytesCache<>();
    private final SlippiHitDetector hits = new SlippiHitDetector();
    private final Digester digester = new Digester();
    private @Nullable SlippiPass open;
    private SlippiStageState stage = SlippiStageState.AT_START;
    private int preFrames;
    private int postFrames;
    private long previousFrame = FIRST_FRAME - 1;
    private boolean afterDamage;
    private boolean gameEnded;

    /** Reads the start of the file, up to the end of its table of event sizes. */
    SlippiFrameIndexer(LogFile file, Reading reading) throws IOException, UnreadableException {
        this.file = file;
        this.reading = reading;
        cursor = new SlippiEventCursor(file, reading);
        require(STREAM_AT + 2);
        statedEnd = STREAM_AT + Integer.toUnsignedLong(cursor.i32(SlippiAdapter.MAGIC.length));
        cursor.skip(STREAM_AT);
        int length = Math.max(1, cursor.u8(1));
        require(1 + length);
        table = new SlippiEventSizeTable(cursor.slice(2, length - 1));
        if (cursor.u8(0) != SlippiEventSizeTable.SIZES || !table.isPlausible()) {
            throw unreadable("the table of event sizes is damaged");
        }
        cursor.skip(1 + length);
    }

    void publish() throws IOException, UnreadableException {
        int startBytes = table.size(SlippiEventSizeTable.GAME_START);
        require(startBytes);
        if (cursor.u8(0) != SlippiEventSizeTable.GAME_START) {
            throw unreadable("the game's settings are not where they should be");
        }
        RecordingHeader.Builder header = SlippiGameStartParser.header(cursor.slice(0, startBytes));
        cursor.skip(startBytes);
        readEvents();
        cursor.finish();
        RecordingWriter writer = reading.begin(file.origin(0), SlippiAdapter.format(table.logsFinalizedFrames()));
        SlippiRecordingBuilder.write(file, table, header, passes, writer);
        if (afterDamage) {
            writer.add(new Event.Gap());
        } else if (gameEnded) {
            writer.markClosed();
        }
        writer.publish();
    }

    private void require(int bytes) throws IOException, UnreadableException {
        if (!cursor.has(bytes)) {
            throw unreadable("the replay is cut short before its first frame");
        }
    }

    private UnreadableException unreadable(String cause) {
        return new UnreadableException(
                file.problem(new Problem.Offset(cursor.position()), Problem.Severity.UNREADABLE, cause));
    }

    private void readEvents() throws IOException {
        while (cursor.has(1) && !atMetadata()) {
            int code = cursor.u8(0);
            if (!cursor.has(table.size(code))) {
                break;
            }
            String damage = table.has(code) ? event(code) : "an event has the unknown code " + code;
            if (damage == null) {
                cursor.skip(table.size(code));
            } else {
                recover(damage);
            }
        }
        closeIfComplete();
        if (!afterDamage && !atMetadata() && cursor.position() != statedEnd) {
            String cause = statedEnd == STREAM_AT ? "the recording was never finished" : "the replay is cut short";
            report(cursor.position(), Problem.Severity.CUT, cause);
        }
    }

    /** Whether the events end here and the metadata begins, which may itself be cut short. */
    private boolean atMetadata() throws IOException {
        if (!cursor.has(1) || cursor.u8(0) != METADATA.get(0)) {
            return false;
        }
        return !cursor.has(METADATA.capacity())
                || cursor.slice(0, METADATA.capacity()).equals(METADATA);
    }

    /** Reads the event at the cursor. Returns null, or else why the event must be damaged. */
    private @Nullable String event(int code) {
        if (code == SlippiEventSizeTable.GAME_END) {
            closeIfComplete();
            gameEnded = true;
        }
        stage = stage.after(code, cursor);
        boolean inFrame = code >= SlippiEventSizeTable.PRE_FRAME && code <= SlippiEventSizeTable.BOOKEND;
        boolean movesPlatform = code == SlippiEventSizeTable.PLATFORM && open != null;
        if (code == SlippiEventSizeTable.GAME_END || !(inFrame || movesPlatform)) {
            return null;
        }
        int frame = cursor.i32(SlippiEventSizeTable.FRAME_AT);
        boolean firstOfItsFrame = code == SlippiEventSizeTable.PRE_FRAME && (open == null || open.frame != frame);
        if (code == SlippiEventSizeTable.FRAME_START
                || (firstOfItsFrame && !table.has(SlippiEventSizeTable.FRAME_START))) {
            closeIfComplete();
            if (open != null
                    || !(afterDamage || (frame <= previousFrame + 1 && frame > previousFrame - MAX_ROLLBACK))) {
                return "frame " + frame + " is out of sequence";
            }
            open = new SlippiPass(frame, cursor.position(), afterDamage);
            preFrames = 0;
            postFrames = 0;
            digester.reset();
            stage = frame <= previousFrame && !afterDamage ? stageOfLastPass(frame) : stage;
        }
        if (open == null || open.frame != frame || cursor.position() - open.offset > MAX_FRAME_BYTES) {
            return "an event of frame " + frame + " is out of place";
        }
        open.length = (int) (cursor.position() - open.offset) + table.size(code);
        digester.add(code, cursor.array(), cursor.index(), table.size(code));
        if (code == SlippiEventSizeTable.BOOKEND) {
            int finalized = table.logsFinalizedFrames() ? cursor.i32(5) : frame - SlippiPass.MAX_PREDICTION;
            if (finalized > frame + MAX_ROLLBACK) {
                return "frame " + frame + " confirms the later frame " + finalized;
            }
            close(open, finalized);
        } else if (code == SlippiEventSizeTable.PRE_FRAME || code == SlippiEventSizeTable.POST_FRAME) {
            return character(open, code == SlippiEventSizeTable.PRE_FRAME, table.size(code));
        }
        return null;
    }

    /** A resimulated frame has the stage of its previous pass, unless an event changes it. */
    private SlippiStageState stageOfLastPass(int frame) {
        return passes.reversed().stream()
                .takeWhile(earlier -> earlier.frame >= frame)
                .filter(earlier -> earlier.frame == frame)
                .findFirst()
                .map(earlier -> earlier.stage)
                .orElse(stage);
    }

    private @Nullable String character(SlippiPass pass, boolean before, int size) {
        int player = cursor.u8(SlippiEventSizeTable.PLAYER_AT);
        if (player >= SlippiEventSizeTable.PORTS) {
            return "an event names port " + SlippiEventSizeTable.port(player);
        }
        boolean leader = cursor.u8(SlippiEventSizeTable.FOLLOWER_AT) == 0;
        if (before) {
            preFrames++;
            pass.inputs[player] = leader ? input() : pass.inputs[player];
        } else if (++postFrames <= 2 * SlippiEventSizeTable.PORTS) {
            hits.observe(cursor, size, player, leader, pass);
        }
        return null;
    }

    private Value input() {
        int from = cursor.index() + INPUT_AT;
        int to = cursor.index() + INPUT_END;
        Value input = inputs.find(cursor.array(), from, to);
        if (input == null) {
            input = SlippiEventField.read(SlippiEventField.INPUT, cursor.slice(0, INPUT_END));
            inputs.put(cursor.array(), from, to, input);
        }
        return input;
    }

    /** Old versions have no bookends and no rollbacks. There, a frame ends once each character has its post-frame. */
    private void closeIfComplete() {
        if (open != null && !table.has(SlippiEventSizeTable.BOOKEND) && preFrames > 0 && postFrames >= preFrames) {
            close(open, open.frame);
        }
    }

    private void close(SlippiPass pass, int finalized) {
        pass.finalized = finalized;
        pass.stage = stage;
        pass.digest = digester.value(stage);
        passes.add(pass);
        previousFrame = pass.frame;
        open = null;
        afterDamage = false;
    }

    /** Skips to the next frame. Zeros up to the end of the file come from a power cut, and are not damage. */
    private void recover(String damage) throws IOException {
        long start = cursor.position();
        long damagedEvent = start + table.size(cursor.u8(0));
        boolean onlyZeros = true;
        open = null;
        do {
            onlyZeros &= cursor.position() < damagedEvent || cursor.u8(0) == 0;
            cursor.skip(1);
        } while (cursor.has(1) && !atMetadata() && !atFrame());
        if (!onlyZeros || cursor.has(1)) {
            report(start, Problem.Severity.DAMAGE, damage);
            afterDamage = true;
            boolean logsChanges = table.has(SlippiEventSizeTable.WIND) || table.has(SlippiEventSizeTable.STADIUM);
            stage = logsChanges ? SlippiStageState.AFTER_DAMAGE : stage;
        }
    }

    private boolean atFrame() throws IOException {
        int size = table.size(SlippiEventSizeTable.FRAME_START);
        return size > 0
                && cursor.u8(0) == SlippiEventSizeTable.FRAME_START
                && cursor.has(size + SlippiEventSizeTable.PLAYER_AT)
                && cursor.u8(size) == SlippiEventSizeTable.PRE_FRAME
                && cursor.i32(SlippiEventSizeTable.FRAME_AT) == cursor.i32(size + SlippiEventSizeTable.FRAME_AT);
    }

    private void report(long position, Problem.Severity severity, String message) {
        reading.report(file.problem(new Problem.Offset(position), severity, message));
    }
}
