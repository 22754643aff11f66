package dev.rollscope.plugins.lab.match;

import dev.rollscope.plugins.lab.match.setup.LabMatchSetup;
import dev.rollscope.plugins.lab.match.setup.MatchSettings;
import dev.rollscope.plugins.lab.netcode.config.MatchLobby;
import dev.rollscope.plugins.lab.network.NetworkEmulator;
import dev.rollscope.recorder.Recorder;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Every peer in one thread, on a virtual clock that jumps from one event to the next. */
final class VirtualClockMatch {
    private static final int REPORT_EVERY_FRAMES = 64;

    private final LabMatchSetup setup;
    private final NetworkEmulator emulator;
    /** The server, and then each player. */
    private final LabPeerHarness[] machines;

    private long now;

    VirtualClockMatch(LabMatchSetup setup, Map<Integer, Recorder> recorders) {
        this.setup = setup;
        MatchSettings settings = setup.settings();
        MatchLobby lobby = setup.lobby();
        emulator = new NetworkEmulator(settings.network(), settings.players(), setup.seedFor("network"));
        machines = setup.peers().stream()
                .map(peer -> new LabPeerHarness(setup, lobby, peer, emulator, recorders.get(peer)))
                .toArray(LabPeerHarness[]::new);
    }

    LabMatchResult play(LabProgressListener progress) {
        NetworkEmulator.Receiver receiver =
                (player, up, data, length) -> machines[up ? 0 : player + 1].receive(now, data, length);
        long[] due = new long[machines.length];
        long patience = setup.timeoutMicros();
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
        List<LabPeerResult> accounts =
                Stream.of(machines).map(LabPeerHarness::finish).toList();
        return new LabMatchResult(setup.settings(), accounts.getFirst(), accounts.subList(1, accounts.size()));
    }

    private boolean isOver() {
        for (LabPeerHarness harness : machines) {
            if (!harness.peer().finished()) {
                return false;
            }
        }
        return true;
    }
}
