package dev.rollscope.lab.match;

import dev.rollscope.lab.netcode.Lobby;
import dev.rollscope.lab.network.Emulator;
import dev.rollscope.recorder.Recorder;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Every peer in one thread, on a virtual clock that jumps from one event to the next. */
final class EmulatedMatch {
    private static final int REPORT_EVERY_FRAMES = 64;

    private final Setup setup;
    private final Emulator emulator;
    /** The server, and then each player. */
    private final Machine[] machines;

    private long now;

    EmulatedMatch(Setup setup, Map<Integer, Recorder> recorders) {
        this.setup = setup;
        MatchSettings settings = setup.settings();
        Lobby lobby = setup.lobby();
        emulator = new Emulator(settings.network(), settings.players(), setup.seedFor("network"));
        machines = setup.peers().stream()
                .map(peer -> new Machine(setup, lobby, peer, emulator, recorders.get(peer)))
                .toArray(Machine[]::new);
    }

    MatchResult play(Progress progress) {
        Emulator.Receiver receiver =
                (player, up, data, length) -> machines[up ? 0 : player + 1].receive(now, data, length);
        long[] due = new long[machines.length];
        long patience = setup.patienceMicros();
        long nextReport = 0;
        while (!isOver() && now < patience) {
            emulator.deliver(now, receiver);
            long next = Long.MAX_VALUE;
            for (int at = 0; at < machines.length; at++) {
                due[at] = due[at] <= now ? machines[at].update(now) : due[at];
                next = Math.min(next, due[at]);
            }
            if (now >= nextReport) {
                nextReport =
                        now + REPORT_EVERY_FRAMES * setup.settings().netcode().tickMicros();
                progress.report(
                        (double) machines[0].peer().frame() / setup.settings().frames());
            }
            now = Math.min(next, emulator.nextArrival());
        }
        progress.report(1);
        List<PeerAccount> accounts = Stream.of(machines).map(Machine::finish).toList();
        return new MatchResult(setup.settings(), accounts.getFirst(), accounts.subList(1, accounts.size()));
    }

    private boolean isOver() {
        for (Machine machine : machines) {
            if (!machine.peer().finished()) {
                return false;
            }
        }
        return true;
    }
}
