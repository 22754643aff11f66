package dev.rollscope.analysis.simulation;

import dev.rollscope.analysis.TempNativeLogs;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes a session as native logs. Each peer has a camera of its own, and its own way to spell a hash. */
final class SimulatedLogWriter {
    private SimulatedLogWriter() {}

    static TempNativeLogs write(SimulatedSession session) {
        Map<String, List<String>> files = new LinkedHashMap<>();
        for (int match = 0; match < session.matches().size(); match++) {
            List<SimulatedPeerLog> logs = session.matches().get(match).logs();
            for (int peer = 0; peer < logs.size(); peer++) {
                append(files, session, match, peer, logs.get(peer));
            }
        }
        TempNativeLogs logs = new TempNativeLogs();
        files.forEach((name, lines) -> logs.add(name, lines.toArray(String[]::new)));
        return logs;
    }

    private static void append(
            Map<String, List<String>> files, SimulatedSession session, int match, int peer, SimulatedPeerLog log) {
        Set<String> headed = new HashSet<>();
        String main = log.name();
        SharedLoggingHabits team = session.team();
        for (SimulatedRecord row : log.kept()) {
            if (match > 0 && team.rematchSkipsAFrame() && row instanceof SimulatedRecord.Run run && run.frame() == 0) {
                continue;
            }
            main = SimulatedPeerLog.isResync(row) && log.habits().newFileOnReconnect() && !team.plainResyncs()
                    ? main + "-again"
                    : main;
            String file = row instanceof SimulatedRecord.Input && log.habits().inputsApart() ? main + "-inputs" : main;
            List<String> lines = files.computeIfAbsent(file, _ -> new ArrayList<>());
            if (headed.add(file) && (match == 0 || session.restart() != SimulatedSession.Restart.NO_HEADER)) {
                lines.add(header(session, match, peer, log));
            }
            lines.add(line(row, peer, team));
        }
    }

    private static String header(SimulatedSession session, int match, int peer, SimulatedPeerLog log) {
        return "{'type':'header','peer':'" + log.name() + "'"
                + field(
                        "match",
                        session.named()
                                ? "'m" + (session.restart() == SimulatedSession.Restart.NEW_HEADER ? match : 0) + "'"
                                : null)
                + field("role", log.server() ? "'server'" : null)
                + field("ringSize", log.ringSize())
                + field("local", peer % 2 == 0 ? "['**._*']" : null)
                + "}";
    }

    private static String line(SimulatedRecord row, int peer, SharedLoggingHabits team) {
        return switch (row) {
            case SimulatedRecord.Run run ->
                "{'frame':" + team.logged(run.frame())
                        + field(
                                "inputs",
                                run.inputs().entrySet().stream()
                                        .map(input -> "'" + input.getKey() + "':" + input.getValue())
                                        .collect(Collectors.joining(",", "{", "}")))
                        + field("predicted", run.predicted())
                        + field("confirmed", team.logged(run.confirmed()))
                        + field("hash", hash(run.hash(), peer))
                        + field(run.patchBase() == null ? "state" : "patch", state(run.state(), run.patchBase(), peer))
                        + "}";
            case SimulatedRecord.Input(int frame, int player, int value) ->
                "{'type':'input','frame':" + team.logged(frame) + field("player", player) + field("value", value) + "}";
            case SimulatedRecord.Restore(int frame, boolean fromServer, SimulatedState state) ->
                "{'type':'restore','frame':" + team.logged(frame)
                        + field("source", fromServer && !team.plainResyncs() ? "'server'" : null)
                        + field("state", state(state, null, peer)) + "}";
            case SimulatedRecord.Snapshot(int frame, Integer pass, SimulatedState state) ->
                "{'type':'snapshot','frame':" + team.logged(frame) + field("pass", pass)
                        + field("state", state(state, null, peer)) + "}";
            case SimulatedRecord.Loss(boolean declared) -> declared ? "{'type':'gap'}" : "{'frame':7,'ha";
        };
    }

    private static String hash(Integer hash, int peer) {
        return hash == null ? null : peer == 1 ? "'0x" + Integer.toHexString(hash) + "'" : hash.toString();
    }

    private static String state(SimulatedState world, SimulatedState base, int peer) {
        return world == null
                ? null
                : "{'_camera':" + peer
                        + field("x", world.x())
                        + field("bank", base != null && base.bank() == world.bank() ? null : world.bank())
                        + field("glow", base != null && base.glow() == world.glow() ? null : world.glow())
                        + "}";
    }

    private static String field(String name, Object value) {
        return value == null ? "" : ",'" + name + "':" + value;
    }
}
