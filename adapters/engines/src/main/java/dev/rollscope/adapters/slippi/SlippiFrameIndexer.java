package dev.rollscope.adapters.slippi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rollscope.adapters.slippi.SlippiFrameState.Digester;
import dev.rollscope.adapters.support.text.ByteRangeCache;
import dev.rollscope.model.Problem;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.Value;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Walks the events of one file and groups them into simulations. The stream's stated length is never relied on. */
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
    private final List<SlippiPass> passes = new ArrayList<>();
    private final ByteRangeCache<Value> inputs = new ByteRangeCache<>();
    private final SlippiHitDetector hits = new SlippiHitDetector();
    private final Digester digest = new Digester();
    private @Nullable SlippiPass open;
    private SlippiStageState stage = SlippiStageState.AT_START;
    private int preFrames;
    private int postFrames;
    private long previousFrame = FIRST_FRAME - 1;
    private boolean afterDamage;
    private boolean gameEnded;

    SlippiFrameIndexer(LogFile file, Reading reading) {
        this.file = file;
        this.reading = reading;
        cursor = new SlippiEventCursor(file, reading);
    }

    void index() throws IOException, UnreadableException {
        require(STREAM_AT + 2);
        long statedEnd = STREAM_AT + Integer.toUnsignedLong(cursor.i32(SlippiAdapter.MAGIC.length));
        cursor.skip(STREAM_AT);
        SlippiEventTable table = layout();
        require(table.size(SlippiEventTable.GAME_START));
        if (cursor.u8(0) != SlippiEventTable.GAME_START) {
            throw unreadable("the game's settings are not where they should be");
        }
        SlippiGameStart start = SlippiGameStart.of(cursor.slice(0, table.size(SlippiEventTable.GAME_START)));
        cursor.skip(table.size(SlippiEventTable.GAME_START));
        events(table, statedEnd);
        cursor.finish();
        SlippiRecordingWriter.publish(file, reading, table, start, passes, afterDamage, gameEnded);
    }

    private SlippiEventTable layout() throws IOException, UnreadableException {
        int length = Math.max(1, cursor.u8(1));
        require(1 + length);
        SlippiEventTable table = new SlippiEventTable(cursor.slice(2, length - 1));
        if (cursor.u8(0) != SlippiEventTable.SIZES || !table.isPlausible()) {
            throw unreadable("the table of event sizes is damaged");
        }
        cursor.skip(1 + length);
        return table;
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

    private void events(SlippiEventTable table, long statedEnd) throws IOException {
        while (cursor.has(1) && !atMetadata()) {
            int code = cursor.u8(0);
            if (!cursor.has(table.size(code))) {
                break;
            }
            String fault = table.has(code) ? event(table, code) : "an event has the unknown code " + code;
            if (fault == null) {
                cursor.skip(table.size(code));
            } else {
                recover(table, fault);
            }
        }
        closeIfComplete(table);
        if (!afterDamage && !atMetadata() && cursor.position() != statedEnd) {
            report(
                    cursor.position(),
                    Problem.Severity.CUT,
                    statedEnd == STREAM_AT ? "the recording was never finished" : "the replay is cut short");
        }
    }

    /** It may itself be cut. */
    private boolean atMetadata() throws IOException {
        if (!cursor.has(1) || cursor.u8(0) != METADATA.get(0)) {
            return false;
        }
        return !cursor.has(METADATA.capacity())
                || cursor.slice(0, METADATA.capacity()).equals(METADATA);
    }

    /** Returns why the event cannot be right, if so. */
    private @Nullable String event(SlippiEventTable table, int code) {
        if (code == SlippiEventTable.GAME_END) {
            closeIfComplete(table);
            gameEnded = true;
        }
        stage = stage.after(code, cursor);
        boolean movesPlatform = code == SlippiEventTable.PLATFORM && open != null;
        if (!movesPlatform
                && (code < SlippiEventTable.PRE_FRAME
                        || code > SlippiEventTable.BOOKEND
                        || code == SlippiEventTable.GAME_END)) {
            return null;
        }
        int frame = cursor.i32(SlippiEventTable.FRAME_AT);
        boolean firstOfItsFrame = code == SlippiEventTable.PRE_FRAME && (open == null || open.frame != frame);
        if (code == SlippiEventTable.FRAME_START || (firstOfItsFrame && !table.has(SlippiEventTable.FRAME_START))) {
            closeIfComplete(table);
            if (open != null
                    || !(afterDamage || (frame <= previousFrame + 1 && frame > previousFrame - MAX_ROLLBACK))) {
                return "frame " + frame + " is out of sequence";
            }
            open = new SlippiPass(frame, cursor.position(), afterDamage);
            preFrames = 0;
            postFrames = 0;
            digest.reset();
            stage = frame <= previousFrame && !afterDamage ? stageOfLastPass(frame) : stage;
        }
        if (open == null || open.frame != frame || cursor.position() - open.offset > MAX_FRAME_BYTES) {
            return "an event of frame " + frame + " is out of place";
        }
        open.length = (int) (cursor.position() - open.offset) + table.size(code);
        digest.add(code, cursor.array(), cursor.index(), table.size(code));
        if (code == SlippiEventTable.BOOKEND) {
            int finalized = table.logsFinalizedFrames() ? cursor.i32(5) : frame - SlippiPass.MAX_PREDICTION;
            if (finalized > frame + MAX_ROLLBACK) {
                return "frame " + frame + " calls the later frame " + finalized + " final";
            }
            close(open, finalized);
        } else if (code == SlippiEventTable.PRE_FRAME || code == SlippiEventTable.POST_FRAME) {
            return character(open, code == SlippiEventTable.PRE_FRAME, table.size(code));
        }
        return null;
    }

    /** A rollback goes on from the frame as it last ran, unless an event says otherwise. */
    private SlippiStageState stageOfLastPass(int frame) {
        return passes.reversed().stream()
                .takeWhile(earlier -> earlier.frame >= frame)
                .filter(earlier -> earlier.frame == frame)
                .findFirst()
                .map(earlier -> earlier.stage)
                .orElse(stage);
    }

    private @Nullable String character(SlippiPass pass, boolean before, int size) {
        int player = cursor.u8(SlippiEventTable.PLAYER_AT);
        if (player >= SlippiEventTable.PORTS) {
            return "an event names port " + SlippiEventTable.port(player);
        }
        boolean leads = cursor.u8(SlippiEventTable.FOLLOWER_AT) == 0;
        if (before) {
            preFrames++;
            pass.inputs[player] = leads ? input() : pass.inputs[player];
        } else if (++postFrames <= 2 * SlippiEventTable.PORTS) {
            hits.observe(cursor, size, player, leads, pass);
        }
        return null;
    }

    private Value input() {
        int from = cursor.index() + INPUT_AT;
        int to = cursor.index() + INPUT_END;
        Value known = inputs.find(cursor.array(), from, to);
        return known != null
                ? known
                : inputs.put(
                        cursor.array(),
                        from,
                        to,
                        SlippiEventField.read(SlippiEventField.INPUT, cursor.slice(0, INPUT_END))
                                .build());
    }

    /** Before there were bookends, and with them rollbacks, a frame is whole once each character has its post-frame. */
    private void closeIfComplete(SlippiEventTable table) {
        if (open != null && !table.has(SlippiEventTable.BOOKEND) && preFrames > 0 && postFrames >= preFrames) {
            close(open, open.frame);
        }
    }

    private void close(SlippiPass pass, int finalized) {
        pass.finalized = finalized;
        pass.stage = stage;
        pass.digest = digest.value(stage);
        passes.add(pass);
        previousFrame = pass.frame;
        open = null;
        afterDamage = false;
    }

    /** Moves on to the next frame. Zeros up to the end of the file are a power cut, and no damage. */
    private void recover(SlippiEventTable table, String fault) throws IOException {
        long start = cursor.position();
        long damagedEvent = start + table.size(cursor.u8(0));
        boolean onlyZeros = true;
        open = null;
        do {
            onlyZeros &= cursor.position() < damagedEvent || cursor.u8(0) == 0;
            cursor.skip(1);
        } while (cursor.has(1) && !atMetadata() && !atFrame(table));
        if (!onlyZeros || cursor.has(1)) {
            report(start, Problem.Severity.DAMAGE, fault);
            afterDamage = true;
            stage = table.has(SlippiEventTable.WIND) || table.has(SlippiEventTable.STADIUM)
                    ? SlippiStageState.AFTER_DAMAGE
                    : stage;
        }
    }

    private boolean atFrame(SlippiEventTable table) throws IOException {
        int size = table.size(SlippiEventTable.FRAME_START);
        return size > 0
                && cursor.u8(0) == SlippiEventTable.FRAME_START
                && cursor.has(size + SlippiEventTable.PLAYER_AT)
                && cursor.u8(size) == SlippiEventTable.PRE_FRAME
                && cursor.i32(SlippiEventTable.FRAME_AT) == cursor.i32(size + SlippiEventTable.FRAME_AT);
    }

    private void report(long position, Problem.Severity severity, String message) {
        reading.report(file.problem(new Problem.Offset(position), severity, message));
    }
}
