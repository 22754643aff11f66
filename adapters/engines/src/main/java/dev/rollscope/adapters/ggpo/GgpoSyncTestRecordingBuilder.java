package dev.rollscope.adapters.ggpo;

import static dev.rollscope.adapters.support.DumpRecordingFactory.report;
import static java.util.Objects.requireNonNull;

import dev.rollscope.model.Event;
import dev.rollscope.model.Hash;
import dev.rollscope.model.Origin;
import dev.rollscope.model.Pass;
import dev.rollscope.model.Problem;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.Recording;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.adapter.Reading;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;

/** Writes each sync test as two peers: "original" has the first pass of each frame, "replay" the resimulations. */
final class GgpoSyncTestRecordingBuilder {
    private final Reading reading;
    private final List<GgpoStateFile> states;
    private final Set<GgpoStateFile> placed = new HashSet<>();

    GgpoSyncTestRecordingBuilder(List<GgpoStateFile> states, Reading reading) {
        this.reading = reading;
        this.states = states;
    }

    void publish(List<GgpoLoggedSession> sessions) {
        sessions.forEach(session -> new PeerSplitter(session).publish());
        for (GgpoStateFile state : states) {
            if (!placed.contains(state)) {
                publishAlone(state, sessions);
            }
        }
    }

    /**
     * Publishes a state file that no log explains. GGPO never empties its folder, so it may be from an earlier test.
     */
    private void publishAlone(GgpoStateFile state, List<GgpoLoggedSession> sessions) {
        Optional<GgpoLoggedSession> passing = sessions.stream()
                .filter(session -> state.isNear(session.origin())
                        && checksums(session, state.frame()).size() > 1)
                .findFirst();
        if (passing.isPresent()) {
            String why = passing.get().id() + " passed frame " + state.frame();
            report(reading, state.file(), Problem.Severity.NOTE, "is left from another run and not used: " + why);
            return;
        }
        RecordingWriter writer = begin(state.file().origin(0), state.testId(), state.replayed());
        // GGPO writes these files only when the checksums differ, so they differ even if they print alike.
        Hash unlogged = Hash.ofText("that of the " + peerName(state.replayed()));
        writer.add(Pass.bare(state.frame()).withResult(unlogged, state));
        writer.publish();
    }

    private static List<Hash> checksums(GgpoLoggedSession session, long frame) {
        RecordedPasses passes = session.parsed().passes();
        return IntStream.range(0, passes.size())
                .filter(pass -> passes.frame(pass) == frame)
                .mapToObj(pass -> requireNonNull(passes.hash(pass)))
                .toList();
    }

    private static String peerName(boolean replayed) {
        return replayed ? "replay" : "original";
    }

    private RecordingWriter begin(Origin origin, String match, boolean replayed) {
        RecordingHeader.Builder header = new RecordingHeader.Builder();
        header.match = match;
        header.peer = peerName(replayed);
        header.role = replayed ? RecordingHeader.Role.REPLAY : RecordingHeader.Role.CLIENT;
        header.ringSize = OptionalInt.of(GgpoAdapter.STATE_RING);
        RecordingWriter writer = reading.begin(origin, GgpoAdapter.SYNC_TEST);
        writer.describe(header.build());
        return writer;
    }

    private final class PeerSplitter implements Recording.Visitor {
        private final GgpoLoggedSession session;
        private final Recording parsed;
        private final RecordingWriter original;
        private final RecordingWriter replay;
        private final List<GgpoStateFile> failed;

        /** First passes go to the replay peer only once their rollback begins, so that no frame agrees unchecked. */
        private final List<Pass> unchecked = new ArrayList<>();

        private long newest = -1;

        PeerSplitter(GgpoLoggedSession session) {
            this.session = session;
            parsed = session.parsed();
            original = begin(session.origin(), session.id(), false);
            replay = begin(session.origin(), session.id(), true);
            failed = states.stream()
                    .filter(state -> state.isNear(session.origin())
                            && Set.copyOf(checksums(session, state.frame())).size() > 1)
                    .toList();
            placed.addAll(failed);
        }

        void publish() {
            parsed.replay(this);
            original.publish();
            replay.publish();
        }

        @Override
        public void pass(int index) {
            Pass saved = parsed.passes().get(index);
            boolean replayed = saved.frame() <= newest;
            GgpoStateFile state = failed.stream()
                    .filter(file -> file.frame() == saved.frame() && file.replayed() == replayed)
                    .findFirst()
                    .orElse(null);
            Pass pass =
                    saved.confirmedTo(saved.frame()).withResult(session.hasChecksums() ? saved.hash() : null, state);
            if (replayed) {
                replay.add(pass);
            } else {
                newest = pass.frame();
                original.add(pass);
                unchecked.add(pass);
            }
        }

        @Override
        public void event(int index) {
            Event event = parsed.events().get(index);
            if (event instanceof Event.Restore restore) {
                unchecked.stream()
                        .filter(pass -> pass.frame() > restore.frame() || pass.frame() == 0)
                        .forEach(replay::add);
                unchecked.clear();
            } else {
                original.add(event);
            }
            replay.add(event);
        }
    }
}
