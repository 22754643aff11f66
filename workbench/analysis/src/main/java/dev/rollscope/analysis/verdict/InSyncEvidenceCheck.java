package dev.rollscope.analysis.verdict;

import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.Event;
import dev.rollscope.model.Feature;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Pass;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.normalize.FramePartJoiner;
import dev.rollscope.model.value.JsonPrinter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * Checks whether a match in which nothing differs may be called in sync. On every peer, something that could have
 * differed must have been compared over most of the match.
 */
record InSyncEvidenceCheck(Comparison comparison, Match match, FrameSet frames) {
    /** A late joiner is judged from where it joined, but agreement on fewer frames than this says little. */
    private static final int MIN_FRAMES = 10;

    InSyncEvidenceCheck(Comparison comparison) {
        this(comparison, comparison.match(), comparison.frames());
    }

    /** Why the evidence is not enough, as sentences. Empty if it is. */
    List<String> shortcomings() {
        List<String> reasons = new ArrayList<>();
        List<Peer> neverCompared = new ArrayList<>();
        for (Peer peer : match.peers()) {
            Optional<FrameRange> span = new MeaningfulAgreementRangeFinder(comparison, match, frames, peer).span();
            if (span.isEmpty()) {
                neverCompared.add(peer);
            } else {
                tooFewFrames(peer, span.get()).ifPresent(reasons::add);
            }
            if (FramePartJoiner.hasAmbiguousRepeats(peer.recording())) {
                reasons.add("The log of " + peer.name()
                        + " has several results for most frames, and only the last is compared."
                        + " Log one record for each frame or, if they are rollbacks, a `restore` before each.");
            }
        }
        if (!neverCompared.isEmpty()) {
            reasons.addFirst(whyNeverCompared(neverCompared));
        }
        unreadFields().ifPresent(reasons::add);
        unmatchedColumns().ifPresent(reasons::add);
        return reasons.stream().distinct().toList();
    }

    private Optional<String> tooFewFrames(Peer peer, FrameRange span) {
        int compared = frames.countIn(span.first(), span.last());
        long othersJoined = match.peers().stream()
                .filter(other -> !other.equals(peer) && other.frames().size() > 0)
                .mapToLong(other -> other.frames().at(0))
                .min()
                .orElse(span.first());
        int sinceJoining = frames.countIn(Math.max(peer.frames().at(0), othersJoined), Pass.MAX_FRAME);
        if (2 * compared > sinceJoining && (compared >= MIN_FRAMES || 3 * compared >= frames.size())) {
            return Optional.empty();
        }
        String whole = MessagePhrases.frames(frames.span().orElseThrow());
        if (peer.hashHistory().frozenAt().equals(OptionalLong.of(span.last()))) {
            return Optional.of("The hash never changes after frame " + span.last()
                    + ", so it could not have shown a desync in most of " + whole + ".");
        }
        Optional<Peer> stopped = stoppedEarly().stream()
                .filter(early -> early.equals(peer) || match.peers().size() == 2)
                .findFirst();
        return Optional.of(stopped.map(early -> "The log of " + early.name() + " stops at frame " + lastFrame(early)
                        + ", so most of " + whole + " were never compared.")
                .orElse((match.peers().size() == 2 ? "The peers were" : peer.name() + " was") + " compared only over "
                        + MessagePhrases.frames(span) + ", which leaves out most of " + whole + "."));
    }

    /** The peers whose logs end well before the last one does. */
    List<Peer> stoppedEarly() {

        return match.peers().stream()
                .filter(peer -> peer.frames().size() > 0
                        && frames.countIn(lastFrame(peer) + 1, Pass.MAX_FRAME) > latencyAllowance())
                .toList();
    }

    List<Peer> joinedLate() {
        return match.peers().stream()
                .filter(peer -> peer.frames().size() > 0
                        && frames.countIn(-Pass.MAX_FRAME, peer.frames().at(0) - 1) > latencyAllowance())
                .toList();
    }

    /** Peers that start and stop together are still a few frames apart, because of latency. */
    private long latencyAllowance() {
        return Math.min(RecordingHeader.DEFAULT_RING_SIZE / 2, frames.size() / 10);
    }

    static long lastFrame(Peer peer) {
        return peer.frames().at(peer.frames().size() - 1);
    }

    private String whyNeverCompared(List<Peer> uncompared) {
        List<Peer> constant = match.peers().stream()
                .filter(peer -> peer.hashHistory().isConstant())
                .toList();
        if (!constant.isEmpty()
                && (constant.containsAll(uncompared)
                        || uncompared.size() == match.peers().size())) {
            return "The hash of " + names(constant)
                    + " is the same on every frame, so it could not have shown a desync.";
        }
        Optional<Peer> unsettled = uncompared.stream()
                .filter(peer -> peer.settledFrames().size() == 0)
                .findFirst();
        if (unsettled.isPresent() && !match.judgedByInputs()) {
            Peer peer = unsettled.get();
            return "The log of " + peer.name() + " was never compared: "
                    + (peer.passes().size() == 0 ? "it holds no pass." : "none of its frames is settled.");
        }
        if (uncompared.size() < match.peers().size()) {
            return "The log of " + names(uncompared)
                    + " was never compared: it has no settled hash or state in common with the others.";
        }
        return comparison.coverage().isPresent()
                ? "The states hold nothing that could have differed: they are empty, or have only the frame and fields that are local or ignored."
                : "The logs have no settled frame with a hash, a state or inputs in common.";
    }

    private static String names(List<Peer> peers) {
        return MessagePhrases.list(peers.stream().map(Peer::name).toList());
    }

    private static Stream<String> markData(Peer peer, String name) {
        Stream<Event.Mark> marks = peer.recording().events().marks(name);
        return marks.flatMap(mark -> Stream.ofNullable(mark.data())).map(data -> JsonPrinter.brief(data, 80));
    }

    /** Equal inputs prove nothing if the logs have an unread field, which may be the game's hash or its state. */
    private Optional<String> unreadFields() {
        return match.peers().stream()
                .filter(_ -> match.judgedByInputs())
                .flatMap(peer -> markData(peer, Event.Mark.UNREAD_FIELDS))
                .findFirst()
                .map(names -> "Only inputs were compared, and the logs also hold " + names
                        + ", which is not read. Log a checksum as `hash`, and the state under `state`.");
    }

    /**
     * Two tables that each have a column of their own may hold one attribute under two names, and without hashes
     * nothing else compares it.
     */
    private Optional<String> unmatchedColumns() {
        boolean allHash =
                match.peers().stream().allMatch(peer -> peer.recording().holds(Feature.HASHES));
        List<String> columns = match.peers().stream()
                .filter(_ -> !allHash)
                .flatMap(peer -> markData(peer, Event.Mark.OWN_COLUMNS).map(names -> peer.name() + " has " + names))
                .toList();
        return columns.size() < 2
                ? Optional.empty()
                : Optional.of("Some columns were not compared, and may be one attribute under two names: only "
                        + String.join(", and only ", columns) + ". Name them alike, or leave them out with --ignore.");
    }
}
