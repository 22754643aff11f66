package dev.rollscope.plugins.replay.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.model.FrameRange;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The script of one run, in the language of docs/replay-protocol.md. */
public final class ReplayScript {
    private static final int CHUNK_CHARS = 1 << 16;

    private final ReplayRunSetup setup;
    private final ReplayLoggingPlan plan;
    private final List<ScriptedPass> passes = new ArrayList<>();

    public enum Restore {
        NONE,
        ROLLBACK,
        JOIN
    }

    /**
     * One {@code step} of the script.
     *
     * @param restore how the game gets to the frame before this one
     * @param isFinal whether no later pass undoes it
     */
    public record ScriptedPass(long frame, Map<String, Value> predictions, Restore restore, boolean isFinal) {}

    /**
     * What a script needs besides its passes.
     *
     * @param exports where to export the snapshot after each of these frames
     * @param joinSnapshot the file to import, for a run that joins
     * @param breakFrame the frame before whose last pass the game stops in the debugger
     */
    public record Options(
            Set<OptionalDriverCommand> commands,
            Map<Long, Path> exports,
            @Nullable Path joinSnapshot,
            OptionalLong breakFrame) {

        public Options breakingBefore(long frame) {
            return new Options(commands, exports, joinSnapshot, OptionalLong.of(frame));
        }

        /** With the snapshot files in another folder. */
        public Options movedTo(Path folder) {
            Map<Long, Path> moved = new HashMap<>();
            exports.forEach((frame, file) -> moved.put(frame, folder.resolve(file.getFileName())));
            return new Options(
                    commands,
                    moved,
                    joinSnapshot == null ? null : folder.resolve(joinSnapshot.getFileName()),
                    breakFrame);
        }
    }

    public ReplayScript(ReplayRunSetup setup, ReplayLoggingPlan plan) {
        this.setup = setup;
        this.plan = plan;
        long first = setup.inputs().frames().first();
        ReplayRunSetup.Join join = setup.join();
        if (join == null || join.frame() >= plan.lastFrame()) {
            addPasses(setup.rollbacks(), new FrameRange(first, plan.lastFrame()), Restore.NONE);
        } else {
            join.playedUntil()
                    .ifPresent(
                            last -> addPasses(ReplayRollbackSchedule.NONE, new FrameRange(first, last), Restore.NONE));
            addPasses(setup.rollbacks(), new FrameRange(join.frame() + 1, plan.lastFrame()), Restore.JOIN);
        }
        long undoneFrom = Long.MAX_VALUE;
        for (int at = passes.size() - 1; at >= 0; at--) {
            ScriptedPass pass = passes.get(at);
            if (pass.frame >= undoneFrom) {
                passes.set(at, new ScriptedPass(pass.frame, pass.predictions, pass.restore, false));
            }
            undoneFrom = Math.min(undoneFrom, pass.frame);
        }
    }

    private void addPasses(ReplayRollbackSchedule rollbacks, FrameRange frames, Restore start) {
        List<ReplayRollbackSchedule.Step> steps = new ArrayList<>();
        long next = frames.first();
        for (ReplayRollbackSchedule.Step step : rollbacks.steps(setup.inputs(), frames)) {
            addPlainSteps(steps, next, step.frame() - 1);
            steps.add(step);
            next = step.frame() + 1;
        }
        addPlainSteps(steps, next, frames.last());
        for (int at = 0; at < steps.size(); at++) {
            ReplayRollbackSchedule.Step step = steps.get(at);
            Restore restore =
                    at == 0 ? start : step.frame() <= steps.get(at - 1).frame() ? Restore.ROLLBACK : Restore.NONE;
            passes.add(new ScriptedPass(step.frame(), step.predictions(), restore, true));
        }
    }

    private static void addPlainSteps(List<ReplayRollbackSchedule.Step> steps, long first, long last) {
        for (long frame = first; frame <= last; frame++) {
            steps.add(new ReplayRollbackSchedule.Step(frame, Map.of()));
        }
    }

    public ReplayRunSetup setup() {
        return setup;
    }

    public ReplayLoggingPlan plan() {
        return plan;
    }

    public List<ScriptedPass> passes() {
        return Collections.unmodifiableList(passes);
    }

    private boolean wantsState(ScriptedPass pass) {
        return plan.traces(pass.frame) || (pass.isFinal && plan.sampled().contains(pass.frame));
    }

    public @Nullable Value input(ScriptedPass pass, String player) {
        Value predicted = pass.predictions.get(player);
        return predicted != null ? predicted : setup.inputs().at(pass.frame, player);
    }

    public void write(OutputStream stream, Options options) throws IOException {
        StringBuilder out = new StringBuilder();
        Map<Value, String> json = new HashMap<>();
        int slots = slotsNeeded();
        line(
                out,
                "start",
                setup.player().peer(),
                JsonPrinter.text(setup.player().players()),
                JsonPrinter.text(setup.settings()));
        for (ScriptedPass pass : passes) {
            String slot = slots == 0 ? "" : Long.toString(Math.floorMod(pass.frame - 1, slots));
            if (pass.restore == Restore.JOIN) {
                line(out, "import", String.valueOf(options.joinSnapshot));
            }
            if (slots > 0) {
                // Like a rollback game, it saves before every pass, whether or not it will go back there.
                line(out, pass.restore == Restore.ROLLBACK ? "load" : "save", slot);
            }
            boolean shown =
                    pass.restore == Restore.JOIN || (pass.restore == Restore.ROLLBACK && plan.traces(pass.frame - 1));
            if (shown && options.commands.contains(OptionalDriverCommand.SHOW)) {
                line(out, "show", Long.toString(pass.frame - 1));
            }
            for (String player : setup.inputs().players()) {
                Value input = input(pass, player);
                if (input != null) {
                    line(out, "input", player, json.computeIfAbsent(input, JsonPrinter::text));
                }
            }
            if (pass.isFinal && options.breakFrame.equals(OptionalLong.of(pass.frame))) {
                line(out, "break");
            }
            line(
                    out,
                    "step",
                    Long.toString(pass.frame),
                    plan.traces(pass.frame) ? "trace" : wantsState(pass) ? "state" : "hash");
            if (pass.isFinal && options.exports.containsKey(pass.frame)) {
                line(out, "export", String.valueOf(options.exports.get(pass.frame)));
            }
            if (out.length() > CHUNK_CHARS) {
                stream.write(out.toString().getBytes(UTF_8));
                out.setLength(0);
            }
        }
        stream.write(out.toString().getBytes(UTF_8));
    }

    /** One more than the deepest rollback, or 0 without any. */
    private int slotsNeeded() {
        long slots = 0;
        long newest = Long.MIN_VALUE;
        for (ScriptedPass pass : passes) {
            slots = pass.restore == Restore.ROLLBACK ? Math.max(slots, newest - pass.frame + 2) : slots;
            newest = pass.restore == Restore.JOIN ? pass.frame : Math.max(newest, pass.frame);
        }
        return (int) slots;
    }

    private static void line(StringBuilder out, String... fields) {
        for (int at = 0; at < fields.length; at++) {
            out.append(fields[at]).append(at < fields.length - 1 ? '\t' : '\n');
        }
    }
}
