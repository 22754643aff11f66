package dev.rollscope.analysis.verdict;

import dev.rollscope.analysis.Cause;
import dev.rollscope.analysis.Divergence;
import dev.rollscope.analysis.Verdict;
import dev.rollscope.analysis.calls.CallDifference;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.compare.ResimulationPair;
import dev.rollscope.analysis.diff.AttributeDifference;
import dev.rollscope.analysis.diff.ValueMismatch;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.Feature;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Pass;
import dev.rollscope.model.value.PathPattern;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Writes the headline and detail of a verdict. */
record VerdictTextComposer(Comparison comparison) {
    Verdict desync(Divergence divergence, @Nullable Cause cause) {
        List<String> detail = new ArrayList<>();
        long frame = divergence.frame();
        CallDifference call = divergence.call();
        String probe = call == null || call.frame() < frame
                ? "."
                : ", first seen in " + (call.style() == CallDifference.Style.PROBE ? call.site() : call.describe())
                        + ".";
        detail.add(cause == null ? whatDiffers(divergence, probe) : cause.headline() + probe);
        CallDifference earlier = call != null && call.frame() < frame ? call : divergence.earlierCall();
        if (earlier != null) {
            detail.add("The traces already differ " + MessagePhrases.count(frame - earlier.frame(), "frame")
                    + " earlier, at " + earlier.describe() + ".");
        }
        long agreed = divergence.lastAgreed().orElse(frame);
        if (agreed < frame - 1) {
            boolean hashesAgreeLater = comparison.agreementBefore(frame).orElse(agreed) > agreed;
            detail.add("The fault lies after frame " + agreed + ", the last that "
                    + (hashesAgreeLater ? "could have shown it." : "agrees."));
        } else if (divergence.lastAgreed().isEmpty() && divergence.contradiction() == null) {
            detail.add(neverAgreed(divergence));
        }
        for (Peer peer : comparison.match().peers()) {
            if (!peer.reinstated().isEmpty()) {
                detail.add(peer.name() + " later undid "
                        + MessagePhrases.frames(peer.reinstated().getFirst().frames())
                        + ", as a resync does; what it had settled there is compared.");
            }
        }
        List<PathPattern> leftOut = comparison.conventions().apparentlyLocal();
        if (!leftOut.isEmpty()) {
            detail.add("Left out as local, since it differs from the start while the hashes agree: "
                    + MessagePhrases.list(
                            leftOut.stream().limit(3).map(PathPattern::toString).toList()) + ".");
        }
        long noticed = comparison.hashFrame().orElse(frame);
        if (noticed > frame) {
            detail.add("The game's own hash noticed " + MessagePhrases.count(noticed - frame, "frame") + " later.");
        } else if (comparison.hashFrame().isEmpty() && hashesAgreeFrom(frame)) {
            detail.add("The game's own hash never noticed.");
        }
        if (divergence.contradiction() == null && differsOnOneFrameOnly(slotOf(divergence))) {
            detail.add(
                    "The hashes agree on this frame and the states again on the next, so a damaged byte in a log could also be the cause.");
        }
        boolean vague = agreed < frame - 1 || !comparison.match().anyHolds(Feature.STATES);
        if (vague
                && comparison.match().peers().stream()
                        .allMatch(peer -> peer.recording().format().extensible())) {
            detail.add("`rollscope replay` can run the game to find the frame, the attribute and the line.");
        }
        return new Verdict.Desync(
                divergence, "Desync at frame " + frame + ": " + whoDiffers(divergence), String.join(" ", detail));
    }

    private int slotOf(Divergence divergence) {
        return comparison.frames().slotOf(divergence.frame());
    }

    /** For peers that were never seen to agree in what differs. */
    private String neverAgreed(Divergence divergence) {
        boolean byState = comparison.states(slotOf(divergence)) == FrameAgreement.DIFFERS;
        String first = byState ? "The first logged state already differs" : "The first compared frame already differs";
        boolean unhashed = comparison.hashes(slotOf(divergence)) == FrameAgreement.AGREES;
        String advice = unhashed ? " If these fields are meant to differ, ignore them to see what differs next." : "";
        if (divergence.frame() > comparison.frameAt(0)) {
            return (byState ? first : "No earlier frame could have shown this difference")
                    + ", so the fault may lie anywhere before." + advice;
        }
        return first + "." + advice;
    }

    /** Most log formats have no checksum, so one corrupted digit in a state would look just like this. */
    private boolean differsOnOneFrameOnly(int slot) {
        return comparison.hashes(slot) == FrameAgreement.AGREES
                && comparison.frames().slotOf(comparison.frameAt(slot) + 1) > 0
                && comparison.states(slot + 1) == FrameAgreement.AGREES;
    }

    private boolean hashesAgreeFrom(long frame) {
        return comparison
                .slotsFrom(comparison.frames().slotFrom(frame))
                .anyMatch(slot -> comparison.hashes(slot) == FrameAgreement.AGREES);
    }

    private static String whoDiffers(Divergence divergence) {
        ResimulationPair contradiction = divergence.contradiction();
        if (contradiction != null) {
            return contradiction.peer().name() + " ran it twice from the same state and inputs, with different results";
        }
        List<String> odd = divergence.odd();
        if (odd.isEmpty()) {
            return MessagePhrases.list(divergence.sides()) + " disagree";
        }
        List<String> rest =
                divergence.sides().stream().filter(side -> !odd.contains(side)).toList();
        return MessagePhrases.list(odd)
                + (odd.size() == 1 ? " differs from " : " differ from ")
                + MessagePhrases.list(rest);
    }

    private String whatDiffers(Divergence divergence, String probe) {
        List<AttributeDifference> differences = divergence.differences();
        if (differences.isEmpty()) {
            boolean statesAgree = comparison.states(slotOf(divergence)) == FrameAgreement.AGREES
                    && comparison.settledSides(divergence.frame()).stream()
                            .noneMatch(side -> divergence.odd().contains(side.label()) && side.state() == null);
            return statesAgree
                    ? "The hashes differ although the logged states agree" + probe
                    : "The hashes differ" + probe + nearestStates(divergence);
        }
        AttributeDifference first = differences.getFirst();
        String others =
                differences.size() == 1 ? "" : " and " + MessagePhrases.count(differences.size() - 1L, "more field");
        if (others.isEmpty() && first.kind() == ValueMismatch.Kind.MISSING) {
            return first.path() + " exists only on "
                    + MessagePhrases.list(List.copyOf(first.values().keySet())) + probe;
        }
        if (others.isEmpty() && first.kind() == ValueMismatch.Kind.ORDER) {
            return first.path() + " holds the same entities in another order" + probe;
        }
        return first.path() + others + (others.isEmpty() ? " differs" : " differ") + probe;
    }

    private static String nearestStates(Divergence divergence) {
        Divergence.LaterStates later = divergence.laterStates();
        if (later == null) {
            return " No field can be named, because no two peers logged this frame's state.";
        }
        int more = later.differences().size() - 1;
        return " The nearest states, of frame " + later.frame() + ", differ in "
                + later.differences().getFirst().path()
                + (more == 0 ? "." : " and " + MessagePhrases.count(more, "more field") + ".");
    }

    /** For a comparison in which nothing differs. */
    Verdict noDifference(List<String> doubts) {
        Optional<Comparison.Coverage> coverage = comparison.coverage();
        String agreed = coverage.map(covered -> MessagePhrases.count(covered.compared(), "frame")
                        + (comparison.match().peers().size() == 1
                                ? " compared with its own resimulations, from "
                                : " compared, from ")
                        + covered.span().first() + " to " + covered.span().last()
                        + (comparison.conventions().apparentlyLocal().isEmpty() ? ", and none differs." : "."))
                .orElse("No frame was compared.");
        if (!doubts.isEmpty() || coverage.isEmpty()) {
            List<String> reasons = doubts.isEmpty() ? List.of("No frame could be compared.") : doubts;
            return inconclusive(reasons, agreed);
        }
        FrameRange span = coverage.get().span();
        int after = comparison.frames().countIn(span.last() + 1, Pass.MAX_FRAME);
        String who = MessagePhrases.list(comparison.match().peerNames()) + " agree" + absences(span);
        String detail = "Compared " + whatWasCompared() + " on "
                + MessagePhrases.count(coverage.get().compared(), "settled frame") + ".";
        String unknown = " Nothing is known of the last " + MessagePhrases.count(after, "frame")
                + ", which no two peers had settled and logged.";
        return new Verdict.InSync(
                "In sync over " + MessagePhrases.frames(span) + ": " + who, after == 0 ? detail : detail + unknown);
    }

    /** Names the peers that were not there for all of the frames that agree. */
    private String absences(FrameRange agreed) {
        InSyncEvidenceCheck evidence = new InSyncEvidenceCheck(comparison);
        List<String> absences = new ArrayList<>();
        evidence.joinedLate().stream()
                .filter(peer -> peer.frames().at(0) > agreed.first())
                .forEach(peer -> absences.add("the log of " + peer.name() + " starts at frame "
                        + peer.frames().at(0)));
        for (Peer peer : evidence.stoppedEarly()) {
            absences.add("the log of " + peer.name() + " stops at frame " + InSyncEvidenceCheck.lastFrame(peer));
        }
        return absences.isEmpty() ? "" : ", but " + MessagePhrases.list(absences);
    }

    private String whatWasCompared() {
        Map<String, IntFunction<FrameAgreement>> kinds = new LinkedHashMap<>();
        kinds.put("hashes", comparison::hashes);
        kinds.put("states", comparison::states);
        kinds.put("inputs", comparison::inputs);
        kinds.values().removeIf(kind -> comparison.slotsFrom(0).mapToObj(kind).noneMatch(FrameAgreement::isAnswer));
        return MessagePhrases.list(List.copyOf(kinds.keySet()));
    }

    /** The first sentence of the first reason is the headline. */
    static Verdict inconclusive(List<String> reasons, String closing) {
        String[] first = reasons.getFirst().split("\\.( (?=[A-Z])|$)", 2);
        List<String> detail = new ArrayList<>(List.of(first).subList(1, first.length));
        detail.addAll(reasons.subList(1, reasons.size()));
        detail.add(closing);
        detail.removeIf(String::isEmpty);
        return new Verdict.Inconclusive(reasons, "Inconclusive. " + first[0], String.join(" ", detail));
    }
}
