package dev.rollscope.recorder;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Carries out a replay script with a game's callbacks, and writes the log. */
final class ScriptInterpreter {
    private static final List<String> DETAILS = List.of("hash", "state", "trace");

    private final ReplayDriver game;
    private long lineNumber;

    /** Those of the line that is being carried out, and none between lines. */
    private List<String> fields = List.of();

    /** A fault of the script or the driver, which needs no stack trace. */
    private static final class ScriptException extends Exception {
        private static final long serialVersionUID = 1;

        ScriptException(String message) {
            super(message);
        }
    }

    /** Thrown for the debugger to stop at, and then ignored. */
    private static final class Breakpoint extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private ScriptInterpreter(ReplayDriver game) {
        this.game = game;
    }

    /** Returns the exit code. */
    static int run(ReplayDriver game, String script, @Nullable String logPath) {
        ScriptInterpreter interpreter = new ScriptInterpreter(game);
        try {
            interpreter.runScript(script, logPath);
            return 0;
        } catch (ScriptException | FileNotFoundException e) {
            interpreter.report(e.getMessage());
        } catch (Exception | Error e) {
            e.printStackTrace(System.err);
            interpreter.report(e.toString());
        }
        return 2;
    }

    private void report(@Nullable String cause) {
        String place = fields.isEmpty() ? "" : "line " + lineNumber + " of the script (" + fields.get(0) + "): ";
        System.err.println("Rollscope: " + place + cause);
    }

    private void runScript(String script, @Nullable String logPath) throws Exception {
        require(
                Stream.of(game.start, game.input, game.step, game.hash, game.state)
                        .allMatch(callback -> callback != null),
                "a driver needs the callbacks start, input, step, hash and state");
        if (logPath == null || logPath.isEmpty()) {
            throw new ScriptException("ROLLSCOPE_SCRIPT is set, but ROLLSCOPE_LOG is not");
        }
        try (BufferedReader lines = new BufferedReader(new FileReader(script, UTF_8))) {
            // Closed only on success, since an end record says that the script was carried out.
            Recorder log = new Recorder(new FileOutputStream(logPath), Recorder.WhenFull.WAIT, 0);
            boolean started = false;
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                String text = ++lineNumber == 1 && line.startsWith("\uFEFF") ? line.substring(1) : line;
                if (!text.isEmpty()) {
                    fields = List.of(text.split("\t", -1));
                    require(started != fields.get(0).equals("start"), "start must come first, and only once");
                    carryOut(log, fields.get(0));
                    log.muted = false;
                    started = true;
                    fields = List.of();
                }
            }
            require(started, "the script is empty");
            log.close();
        }
    }

    private void carryOut(Recorder log, String command) throws Exception {
        log.muted = !command.equals("step") && !command.equals("show");
        switch (command) {
            case "start" -> start(log, field(1, "peer"), json(2, "players", "["), json(3, "meta", "{"));
            case "input" -> given(game.input).call(field(1, "player"), json(2, "value", ""));
            case "step" -> step(log, integer("frame"), fields.size() > 2 ? fields.get(2) : "hash");
            case "show" -> {
                Line restore = log.restore(integer("frame"));
                given(game.state).call(restore);
                restore.write();
            }
            case "save", "load" -> {
                long slot = integer("slot");
                require(slot >= 0 && slot <= 255, "slots run from 0 to 255");
                given(command.equals("save") ? game.save : game.load).call((int) slot);
            }
            case "export" -> {
                ReplayDriver.Callback<DataOutputStream> export = given(game.export);
                try (DataOutputStream out =
                        new DataOutputStream(new BufferedOutputStream(new FileOutputStream(field(1, "file"))))) {
                    export.call(out);
                }
            }
            case "import" -> {
                ReplayDriver.Callback<DataInputStream> importer = given(game.importer);
                try (DataInputStream in =
                        new DataInputStream(new BufferedInputStream(new FileInputStream(field(1, "file"))))) {
                    importer.call(in);
                }
            }
            case "break" -> stopInDebugger();
            default -> throw new ScriptException("there is no such command");
        }
    }

    private void start(Recorder log, String peer, ScriptJson players, ScriptJson meta) throws Exception {
        given(game.start).call(log, peer, players, meta);
        log.muted = false;
        Line header = log.record("header").put("version", 1).put("peer", peer);
        header.key("players").json(players.toString()).key("meta").json(meta.toString());
        header.array("commands").value("show");
        if (game.save != null) {
            header.value("save").value("load");
        }
        if (game.export != null) {
            header.value("export").value("import");
        }
        game.header.call(header.value("break").end());
        header.write();
    }

    private void step(Recorder log, long frame, String detail) throws Exception {
        if (!DETAILS.contains(detail)) {
            throw new ScriptException("the detail must be hash, state or trace, not " + detail);
        }
        log.traceCalls(detail.equals("trace"));
        log.muted = true;
        given(game.step).call(frame);
        log.muted = false;
        Line pass = log.pass(frame);
        given(game.hash).call(pass);
        if (!detail.equals("hash")) {
            given(game.state).call(pass);
        }
        pass.write();
        log.traceCalls(false);
    }

    /** Java has no call for this, but debuggers stop at an uncaught exception. It ends only a thread made for it. */
    private static void stopInDebugger() throws InterruptedException {
        System.err.println("Rollscope: stopping for the debugger. Set your breakpoints, and continue into the frame.");
        Thread thrower = new Thread(
                () -> {
                    throw new Breakpoint();
                },
                "rollscope-break");
        thrower.setUncaughtExceptionHandler((thread, breakpoint) -> {});
        thrower.start();
        thrower.join();
    }

    private static void require(boolean holds, String otherwise) throws ScriptException {
        if (!holds) {
            throw new ScriptException(otherwise);
        }
    }

    private static <T> T given(@Nullable T callback) throws ScriptException {
        if (callback == null) {
            throw new ScriptException("the game has no callback for it");
        }
        return callback;
    }

    private String field(int index, String name) throws ScriptException {
        if (index >= fields.size()) {
            throw new ScriptException("it lacks its " + name);
        }
        return fields.get(index);
    }

    private long integer(String name) throws ScriptException {
        try {
            return Long.parseLong(field(1, name));
        } catch (NumberFormatException e) {
            throw new ScriptException("this is not an integer: " + fields.get(1));
        }
    }

    private ScriptJson json(int index, String name, String opener) throws ScriptException {
        try {
            ScriptJson json = ScriptJson.parse(field(index, name));
            if (json.toString().startsWith(opener)) {
                return json;
            }
        } catch (IllegalArgumentException e) {
            // Reported below, like JSON of the wrong type.
        }
        String wanted = opener.equals("[") ? "a JSON list" : opener.equals("{") ? "a JSON object" : "JSON";
        throw new ScriptException("this is not " + wanted + ": " + fields.get(index));
    }
}
