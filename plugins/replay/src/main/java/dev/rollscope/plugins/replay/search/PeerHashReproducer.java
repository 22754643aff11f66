package dev.rollscope.plugins.replay.search;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.Hash;
import dev.rollscope.plugins.replay.game.FinishedGameRun;
import dev.rollscope.plugins.replay.game.ReplayGameRunner;
import dev.rollscope.plugins.replay.script.OptionalDriverCommand;
import dev.rollscope.plugins.replay.script.PeerToReproduce;
import dev.rollscope.plugins.replay.script.ReplayLoggingPlan;
import dev.rollscope.plugins.replay.script.ReplayRollbackSchedule;
import dev.rollscope.plugins.replay.script.ReplayRunSetup;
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
final class PeerHashReproducer {
    private final ReplayExperimentRunner runner;
    private final List<PeerToReproduce> peers;
    private final Map<String, OptionalLong> mismatches = new HashMap<>();
    /** The frame up to which a run must give a peer's hashes to explain the desync. */
    private final long horizon;

    PeerHashReproducer(ReplayExperimentRunner runner, List<PeerToReproduce> peers, long horizon) {
        this.runner = runner;
        this.peers = peers;
        this.horizon = horizon;
    }

    /**
     * First plainly, which also shows what the driver can do. Rollbacks and joins are added where that is not enough.
     */
    void reproduce(ReplayLoggingPlan plan) throws UserException, ReplayExperimentRunner.UnrepeatableException {
        replay(peers, peer -> peer.setup().plain(), plan);
        replay(peers.stream().filter(peer -> !isReproduced(peer)).toList(), this::supportedSetup, plan);
    }

    private void replay(
            List<PeerToReproduce> some, Function<PeerToReproduce, ReplayRunSetup> setups, ReplayLoggingPlan plan)
            throws UserException, ReplayExperimentRunner.UnrepeatableException {
        Map<ReplayRunSetup, PeerToReproduce> wanted = new LinkedHashMap<>();
        some.forEach(peer -> wanted.putIfAbsent(setups.apply(peer), peer));
        wanted.keySet().removeIf(setup -> !runner.runsOf(setup).isEmpty());
        List<ReplayGameRunner.Request> requests = new ArrayList<>();
        wanted.forEach((setup, peer) -> requests.add(ReplayExperimentRunner.request(title(peer, setup), setup, plan)));
        for (FinishedGameRun run : runner.run(requests)) {
            PeerToReproduce peer = requireNonNull(wanted.get(run.setup()));
            OptionalLong mismatch = firstMismatch(run, peer);
            if (mismatch.isPresent()) {
                runner.report(
                        run,
                        ReplayExperiment.Status.NOT_REPRODUCED,
                        "differs from " + peer.name() + "'s log at frame " + mismatch.getAsLong());
            } else if (hasHashes(peer)) {
                runner.report(run, ReplayExperiment.Status.SAME, "gives " + peer.name() + "'s hashes");
            }
        }
    }

    static String title(PeerToReproduce peer, ReplayRunSetup setup) {
        List<String> history = new ArrayList<>();
        if (setup.hasRollbacks()) {
            history.add("rollbacks");
        }
        if (setup.join() != null) {
            history.add("join");
        }
        return "Replay " + peer.name() + (history.isEmpty() ? "" : " with the logged " + MessagePhrases.list(history));
    }

    /** The peer's setup, less what the game's driver cannot do. */
    ReplayRunSetup supportedSetup(PeerToReproduce peer) {
        ReplayRunSetup setup = peer.setup();
        if (!runner.canRun(setup.withJoin(null))) {
            runner.leaveOut(title(peer, setup.withJoin(null)), OptionalDriverCommand.FOR_ROLLBACKS);
            setup = setup.withRollbacks(ReplayRollbackSchedule.NONE);
        }
        if (!runner.canRun(setup)) {
            runner.leaveOut(
                    title(peer, setup.withRollbacks(ReplayRollbackSchedule.NONE)), OptionalDriverCommand.FOR_JOINING);
            setup = setup.withJoin(null);
        }
        return setup;
    }

    /** The first run as this peer that gives its hashes up to the horizon. */
    Optional<FinishedGameRun> runOf(PeerToReproduce peer) {
        return runsAs(peer).filter(run -> gives(run, peer, horizon)).findFirst();
    }

    boolean isReproducedPlainly(PeerToReproduce peer) {
        return runsAs(peer).anyMatch(run -> run.setup().isPlain() && gives(run, peer, horizon));
    }

    /** Whether a run as each peer gave all of its hashes. Peers that logged none are left out. */
    Map<String, Boolean> reproduced() {
        Map<String, Boolean> reproduced = new LinkedHashMap<>();
        peers.stream()
                .filter(PeerHashReproducer::hasHashes)
                .forEach(peer -> reproduced.put(peer.name(), isReproduced(peer)));
        return reproduced;
    }

    private boolean isReproduced(PeerToReproduce peer) {
        return runsAs(peer).anyMatch(run -> gives(run, peer, peer.lastFrame()));
    }

    /** The first frame that no run as this peer got right. */
    OptionalLong furthestMismatch(PeerToReproduce peer) {
        return runsAs(peer)
                .flatMapToLong(run -> firstMismatch(run, peer).stream())
                .max();
    }

    /** A run that joins at another frame than the peer did skips some of its hashes, so it does not count. */
    private Stream<FinishedGameRun> runsAs(PeerToReproduce peer) {
        return runner.runs().stream()
                .filter(run -> run.setup().plain().equals(peer.setup().plain()))
                .filter(run -> run.setup().join() == null
                        || Objects.equals(run.setup().join(), peer.setup().join()));
    }

    boolean gives(FinishedGameRun run, PeerToReproduce peer) {
        return gives(run, peer, horizon);
    }

    private boolean gives(FinishedGameRun run, PeerToReproduce peer, long through) {
        long last = Math.min(through, peer.lastFrame());
        return hasHashes(peer)
                && run.frames().contains(last)
                && firstMismatch(run, peer).orElse(Long.MAX_VALUE) > last;
    }

    static boolean hasHashes(PeerToReproduce peer) {
        return loggedHashes(peer).findAny().isPresent();
    }

    private static Stream<Hash> loggedHashes(PeerToReproduce peer) {
        FrameSet frames = peer.peer().settledFrames();
        return IntStream.range(0, frames.size())
                .mapToObj(slot -> loggedHash(peer, frames.at(slot)))
                .filter(Objects::nonNull);
    }

    /** A driver writes one kind of hash, which is the whole one if the log has both. */
    private OptionalLong firstMismatch(FinishedGameRun run, PeerToReproduce peer) {
        return mismatches.computeIfAbsent(run.number() + " " + peer.name(), _ -> {
            boolean onlyPartial = loggedHashes(peer).allMatch(Hash.Partial.class::isInstance);
            return run.firstHashUnlike(frame -> {
                Hash logged = loggedHash(peer, frame);
                return onlyPartial || !(logged instanceof Hash.Partial) ? logged : null;
            });
        });
    }

    private static @Nullable Hash loggedHash(PeerToReproduce peer, long frame) {
        OptionalInt pass = frame <= peer.lastFrame() ? peer.peer().settledPass(frame) : OptionalInt.empty();
        return pass.isPresent() ? peer.peer().hash(pass.getAsInt()) : null;
    }
}
