package dev.rollscope.adapters.slippi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rollscope.adapters.support.BytesCache;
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
final class Indexer {
    private static final int STREAM_AT = SlippiAdapter.MAGIC.length + Integer.BYTES;
    private static final ByteBuffer METADATA = ByteBuffer.wrap("U\10metadata".getBytes(ISO_8859_1));
    private static final int FIRST_FRAME = -123;
    private static final int MAX_ROLLBACK = 64;
    private static final int MAX_FRAME_BYTES = 1 << 20;
    private static final int INPUT_AT = 0x19;
    private static final int INPUT_END = 0x31;

    private final LogFile file;
    private final Reading reading;
    private final Cursor cursor;
    private final List<Simulation> simulations = new ArrayList<>();
    private final BytesCache<Value> inputs = new BytesCache<>();
    private final Blows blows = new Blows();
    private final StateDigest digest = new StateDigest();
    private @Nullable Simulation open;
    private Stage stage = Stage.AT_START;
    private int preFrames;
    private int postFrames;
    private long previousFrame = FIRST_FRAME - 1;
    private boolean afterDamage;
    private boolean gameEnded;

    Indexer(LogFile file, Reading reading) {
        this.file = file;
        this.reading = reading;
        cursor = new Cursor(file, reading);
    }

    void index() throws IOException, UnreadableException {
        require(STREAM_AT + 2);
        long statedEnd = STREAM_AT + Integer.toUnsignedLong(cursor.i32(SlippiAdapter.MAGIC.length));
        cursor.skip(STREAM_AT);
        Layout layout = layout();
        require(layout.size(Layout.GAME_START));
        if (cursor.u8(0) != Layout.GAME_START) {
            throw unreadable("the game's settings are not where they should be");
        }
        GameStart start = GameStart.of(cursor.slice(0, layout.size(Layout.GAME_START)));
        cursor.skip(layout.size(Layout.GAME_START));
        events(layout, statedEnd);
        cursor.finish();
        Replay.publish(file, reading, layout, start, simulations, afterDamage, gameEnded);
    }

    private Layout layout() throws IOException, UnreadableException {
        int length = Math.max(1, cursor.u8(1));
        require(1 + length);
        Layout layout = new Layout(cursor.slice(2, length - 1));
        if (cursor.u8(0) != Layout.SIZES || !layout.isPlausible()) {
            throw unreadable("the table of event sizes is damaged");
        }
        cursor.skip(1 + length);
        return layout;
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

    private void events(Layout layout, long statedEnd) throws IOException {
        while (cursor.has(1) && !atMetadata()) {
            int code = cursor.u8(0);
            if (!cursor.has(layout.size(code))) {
                break;
            }
            String fault = layout.has(code) ? event(layout, code) : "an event has the unknown code " + code;
            if (fault == null) {
                cursor.skip(layout.size(code));
            } else {
                recover(layout, fault);
            }
        }
        closeIfWhole(layout);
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
    private @Nullable String event(Layout layout, int code) {
        if (code == Layout.GAME_END) {
            closeIfWhole(layout);
            gameEnded = true;
        }
        stage = stage.after(code, cursor);
        boolean movesPlatform = code == Layout.PLATFORM && open != null;
        if (!movesPlatform && (code < Layout.PRE_FRAME || code > Layout.BOOKEND || code == Layout.GAME_END)) {
            return null;
        }
        int frame = cursor.i32(Layout.FRAME_AT);
        boolean firstOfItsFrame = code == Layout.PRE_FRAME && (open == null || open.frame != frame);
        if (code == Layout.FRAME_START || (firstOfItsFrame && !layout.has(Layout.FRAME_START))) {
            closeIfWhole(layout);
            if (open != null
                    || !(afterDamage || (frame <= previousFrame + 1 && frame > previousFrame - MAX_ROLLBACK))) {
                return "frame " + frame + " is out of sequence";
            }
            open = new Simulation(frame, cursor.position(), afterDamage);
            preFrames = 0;
            postFrames = 0;
            digest.reset();
            stage = frame <= previousFrame && !afterDamage ? stageOfLastRun(frame) : stage;
        }
        if (open == null || open.frame != frame || cursor.position() - open.offset > MAX_FRAME_BYTES) {
            return "an event of frame " + frame + " is out of place";
        }
        open.length = (int) (cursor.position() - open.offset) + layout.size(code);
        digest.add(code, cursor.array(), cursor.index(), layout.size(code));
        if (code == Layout.BOOKEND) {
            int finalized = layout.logsFinalizedFrames() ? cursor.i32(5) : frame - Simulation.MAX_PREDICTION;
            if (finalized > frame + MAX_ROLLBACK) {
                return "frame " + frame + " calls the later frame " + finalized + " final";
            }
            close(open, finalized);
        } else if (code == Layout.PRE_FRAME || code == Layout.POST_FRAME) {
            return character(open, code == Layout.PRE_FRAME, layout.size(code));
        }
        return null;
    }

    /** A rollback goes on from the frame as it last ran, unless an event says otherwise. */
    private Stage stageOfLastRun(int frame) {
        return simulations.reversed().stream()
                .takeWhile(earlier -> earlier.frame >= frame)
                .filter(earlier -> earlier.frame == frame)
                .findFirst()
                .map(earlier -> earlier.stage)
                .orElse(stage);
    }

    private @Nullable String character(Simulation simulation, boolean before, int size) {
        int player = cursor.u8(Layout.PLAYER_AT);
        if (player >= Layout.PORTS) {
            return "an event names port " + Layout.port(player);
        }
        boolean leads = cursor.u8(Layout.FOLLOWER_AT) == 0;
        if (before) {
            preFrames++;
            simulation.inputs[player] = leads ? input() : simulation.inputs[player];
        } else if (++postFrames <= 2 * Layout.PORTS) {
            blows.observe(cursor, size, player, leads, simulation);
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
                        Field.read(Field.INPUT, cursor.slice(0, INPUT_END)).build());
    }

    /** Before there were bookends, and with them rollbacks, a frame is whole once each character has its post-frame. */
    private void closeIfWhole(Layout layout) {
        if (open != null && !layout.has(Layout.BOOKEND) && preFrames > 0 && postFrames >= preFrames) {
            close(open, open.frame);
        }
    }

    private void close(Simulation simulation, int finalized) {
        simulation.finalized = finalized;
        simulation.stage = stage;
        simulation.digest = digest.value(stage);
        simulations.add(simulation);
        previousFrame = simulation.frame;
        open = null;
        afterDamage = false;
    }

    /** Moves on to the next frame. Zeros up to the end of the file are a power cut, and no damage. */
    private void recover(Layout layout, String fault) throws IOException {
        long start = cursor.position();
        long damagedEvent = start + layout.size(cursor.u8(0));
        boolean onlyZeros = true;
        open = null;
        do {
            onlyZeros &= cursor.position() < damagedEvent || cursor.u8(0) == 0;
            cursor.skip(1);
        } while (cursor.has(1) && !atMetadata() && !atFrame(layout));
        if (!onlyZeros || cursor.has(1)) {
            report(start, Problem.Severity.DAMAGE, fault);
            afterDamage = true;
            stage = layout.has(Layout.WIND) || layout.has(Layout.STADIUM) ? Stage.AFTER_DAMAGE : stage;
        }
    }

    private boolean atFrame(Layout layout) throws IOException {
        int size = layout.size(Layout.FRAME_START);
        return size > 0
                && cursor.u8(0) == Layout.FRAME_START
                && cursor.has(size + Layout.PLAYER_AT)
                && cursor.u8(size) == Layout.PRE_FRAME
                && cursor.i32(Layout.FRAME_AT) == cursor.i32(size + Layout.FRAME_AT);
    }

    private void report(long position, Problem.Severity severity, String message) {
        reading.report(file.problem(new Problem.Offset(position), severity, message));
    }
}
