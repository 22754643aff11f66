package dev.rollscope.plugins.replay.search;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.model.Hash;
import dev.rollscope.plugins.replay.game.GameRun;
import dev.rollscope.plugins.replay.game.GameRunner;
import dev.rollscope.plugins.replay.script.DetailPlan;
import dev.rollscope.plugins.replay.script.DriverCommand;
import dev.rollscope.plugins.replay.script.LoggedPeerSetup;
import dev.rollscope.plugins.replay.script.RollbackSchedule;
import dev.rollscope.plugins.replay.script.RunSetup;
import dev.rollscope.session.io.UserException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the game as each logged peer, and tells which runs give which peer's hashes. */
final class PeerReproducer {
    private final ExperimentRunner runner;
    private final List<LoggedPeerSetup> peers;
    private final Map<String, OptionalLong> mismatches = new HashMap<>();
    /** The frame up to which a run must give a peer's hashes to explain the desync. */
    private final long horizon;

    PeerReproducer(ExperimentRunner runner, List<LoggedPeerSetup> peers, long horizon) {
        this.runner = runner;
        this.peers = peers;
        this.horizon = horizon;
    }

    /**
     * First plainly, which also shows what the driver can do. Rollbacks and joins are added where that is not enough.
     */
    void reproduce(DetailPlan plan) throws UserException, ExperimentRunner.UnrepeatableException {
        replay(peers, peer -> peer.setup().plain(), plan);
        replay(peers.stream().filter(peer -> !isReproduced(peer)).toList(), this::supportedSetup, plan);
    }

    private void replay(List<LoggedPeerSetup> some, Function<LoggedPeerSetup, RunSetup> setups, DetailPlan plan)
            throws UserException, ExperimentRunner.UnrepeatableException {
        Map<RunSetup, LoggedPeerSetup> wanted = new LinkedHashMap<>();
        some.forEach(peer -> wanted.putIfAbsent(setups.apply(peer), peer));
        wanted.keySet().removeIf(setup -> !runner.runsOf(setup).isEmpty());
        List<GameRunner.Request> requests = new ArrayList<>();
        wanted.forEach((setup, peer) -> requests.add(ExperimentRunner.request(title(peer, setup), setup, plan)));
        for (GameRun run : runner.run(requests)) {
            LoggedPeerSetup peer = requireNonNull(wanted.get(run.setup()));
            OptionalLong mismatch = firstMismatch(run, peer);
            if (mismatch.isPresent()) {
                runner.report(
                        run,
                        Experiment.Status.NOT_REPRODUCED,
                        "differs from " + peer.name() + "'s log at frame " + mismatch.getAsLong());
            } else if (hasHashes(peer)) {
                runner.report(run, Experiment.Status.SAME, "gives " + peer.name() + "'s hashes");
            }
        }
    }

    static String title(LoggedPeerSetup peer, RunSetup setup) {
        List<String> history = new ArrayList<>();
        if (!setup.rollbacks().equals(RollbackSchedule.NONE)) {
            history.add("rollbacks");
        }
        if (setup.join() != null) {
            history.add("join");
        }
        return "Replay " + peer.name() + (history.isEmpty() ? "" : " with the logged " + Wording.list(history));
    }

    /** The peer's setup, less what the game's driver cannot do. */
    RunSetup supportedSetup(LoggedPeerSetup peer) {
        RunSetup setup = peer.setup();
        if (!runner.canRun(setup.withJoin(null))) {
            runner.leaveOut(title(peer, setup.withJoin(null)), DriverCommand.FOR_ROLLBACKS);
            setup = setup.withRollbacks(RollbackSchedule.NONE);
        }
        if (!runner.canRun(setup)) {
            runner.leaveOut(title(peer, setup.withRollbacks(RollbackSchedule.NONE)), DriverCommand.FOR_JOINING);
            setup = setup.withJoin(null);
        }
        return setup;
    }

    /** The first run as this peer that gives its hashes up to the horizon. */
    Optional<GameRun> runOf(LoggedPeerSetup peer) {
        return runsAs(peer).filter(run -> gives(run, peer, horizon)).findFirst();
    }

    boolean isReproducedPlainly(LoggedPeerSetup peer) {
        return runsAs(peer).anyMatch(run -> run.setup().isPlain() && gives(run, peer, horizon));
    }

    /** Whether a run as each peer gave all of its hashes. Peers that logged none are left out. */
    Map<String, Boolean> reproduced() {
        Map<String, Boolean> reproduced = new LinkedHashMap<>();
        peers.stream()
                .filter(PeerReproducer::hasHashes)
                .forEach(peer -> reproduced.put(peer.name(), isReproduced(peer)));
        return reproduced;
    }

    private boolean isReproduced(LoggedPeerSetup peer) {
        return runsAs(peer).anyMatch(run -> gives(run, peer, peer.lastFrame()));
    }

    /** The first frame that no run as this peer got right. */
    OptionalLong furthestMismatch(LoggedPeerSetup peer) {
        return runsAs(peer)
                .flatMapToLong(run -> firstMismatch(run, peer).stream())
                .max();
    }

    /** A run that joins at another frame than the peer did skips some of its hashes, so it does not count. */
    private Stream<GameRun> runsAs(LoggedPeerSetup peer) {
        return runner.runs().stream()
                .filter(run -> run.setup().plain().equals(peer.setup().plain()))
                .filter(run -> run.setup().join() == null
                        || Objects.equals(run.setup().join(), peer.setup().join()));
    }

    boolean gives(GameRun run, LoggedPeerSetup peer) {
        return gives(run, peer, horizon);
    }

    private boolean gives(GameRun run, LoggedPeerSetup peer, long through) {
        long last = Math.min(through, peer.lastFrame());
        return hasHashes(peer)
                && run.frames().contains(last)
                && firstMismatch(run, peer).orElse(Long.MAX_VALUE) > last;
    }

    static boolean hasHashes(LoggedPeerSetup peer) {
        return loggedHashes(peer).findAny().isPresent();
    }

    private static Stream<Hash> loggedHashes(LoggedPeerSetup peer) {
        FrameSet frames = peer.peer().settledFrames();
        return IntStream.range(0, frames.size())
                .mapToObj(slot -> loggedHash(peer, frames.at(slot)))
                .filter(Objects::nonNull);
    }

    /** A driver writes one kind of hash, which is the whole one if the log has both. */
    private OptionalLong firstMismatch(GameRun run, LoggedPeerSetup peer) {
        return mismatches.computeIfAbsent(run.number() + " " + peer.name(), _ -> {
            boolean onlyPartial = loggedHashes(peer).allMatch(Hash.Partial.class::isInstance);
            return run.firstHashUnlike(frame -> {
                Hash logged = loggedHash(peer, frame);
                return onlyPartial || !(logged instanceof Hash.Partial) ? logged : null;
            });
        });
    }

    private static @Nullable Hash loggedHash(LoggedPeerSetup peer, long frame) {
        OptionalInt pass = frame <= peer.lastFrame() ? peer.peer().settledPass(frame) : OptionalInt.empty();
        return pass.isPresent() ? peer.peer().hash(pass.getAsInt()) : null;
    }
}
