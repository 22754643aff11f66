package dev.rollscope.plugins.diagnosis.evidence.input;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.diff.DiffSettings;
import dev.rollscope.analysis.diff.ValueMismatch;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.Feature;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.diagnosis.evidence.EvidenceText;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An input that a peer simulated a frame with, and that differs from the real one.
 *
 * @param expected the real input, according to the log named {@code source}
 */
public record WronglySimulatedInput(AppliedInput applied, Value expected, String source, Kind kind) {

    /** Whether the input arrived wrong, or arrived intact but the misprediction was never corrected. */
    public enum Kind {
        RECEIVED_WRONG,
        LIKELY_RECEIVED_WRONG,
        LIKELY_UNCORRECTED,
        UNCORRECTED
    }

    /** Decides which of two peers that applied different inputs had the wrong one. */
    static WronglySimulatedInput between(Match match, AppliedInput a, AppliedInput b) {
        Value source = atSource(match, b.frame(), b.player());
        boolean blamesA = source != null ? !a.is(source) && b.is(source) : isUnreliable(a) && !isUnreliable(b);
        AppliedInput wrong = blamesA ? a : b;
        AppliedInput other = blamesA ? b : a;
        Value right = other.received() != null ? other.received() : other.value();
        AppliedInput blamed = wrong.is(right) ? other : wrong;
        return new WronglySimulatedInput(blamed, right, other.peer().name(), kindOf(blamed, right));
    }

    /** Where the other peer logs no input: checks against an input log, or the peer's own input record. */
    static Optional<WronglySimulatedInput> alone(Match match, AppliedInput input) {
        return Stream.concat(match.inputLogs().stream(), Stream.of(input.peer()))
                .flatMap(log -> AppliedInput.of(log, input.frame(), input.player()).stream())
                .flatMap(record -> Stream.ofNullable(record.received())
                        .filter(received -> !input.is(received))
                        .map(received -> new WronglySimulatedInput(
                                input, received, record.peer().name(), kindOf(input, received))))
                .findFirst();
    }

    private static boolean isUnreliable(AppliedInput input) {
        return input.received() == null ? input.predicted() : !input.is(input.received());
    }

    /** The real input according to an input log, else the server, else the player's own peer. */
    private static @Nullable Value atSource(Match match, long frame, String player) {
        Stream<Peer> servers =
                match.peers().stream().filter(peer -> peer.recording().header().role() == RecordingHeader.Role.SERVER);
        return Stream.of(match.inputLogs().stream(), servers, match.homeOf(player).stream())
                .flatMap(logs -> logs)
                .flatMap(log -> AppliedInput.of(log, frame, player).stream())
                .map(input -> input.received() != null ? input.received() : input.value())
                .findFirst()
                .orElse(null);
    }

    private static Kind kindOf(AppliedInput input, Value right) {
        Peer peer = input.peer();
        Value received = input.received();
        if (received != null && !peer.diffSettings().sameInput(input.player(), received, right)) {
            return Kind.RECEIVED_WRONG;
        }
        OptionalInt settled = peer.settledPass(input.frame());
        if (settled.isEmpty()) {
            return Kind.RECEIVED_WRONG;
        }
        int pass = settled.getAsInt();
        if (received != null) {
            if (input.predicted() || input.passesBeforeArrival() > pass) {
                return hadTimeToRollBack(peer, Math.max(pass, input.passesBeforeArrival()))
                        ? Kind.UNCORRECTED
                        : Kind.LIKELY_UNCORRECTED;
            }
            return wasPredictedEarlier(input, pass) ? Kind.LIKELY_UNCORRECTED : Kind.LIKELY_RECEIVED_WRONG;
        }
        // Without an input record, the peer may have received exactly the value that it predicted.
        if (input.predicted()) {
            return Kind.LIKELY_UNCORRECTED;
        }
        if (mayBeUnmarkedPrediction(peer, pass)) {
            return input.isChange() ? Kind.LIKELY_RECEIVED_WRONG : Kind.LIKELY_UNCORRECTED;
        }
        return wasPredictedEarlier(input, pass) ? Kind.LIKELY_RECEIVED_WRONG : Kind.RECEIVED_WRONG;
    }

    /** False where the log ends so soon that the rollback may simply not be in it. */
    private static boolean hadTimeToRollBack(Peer peer, int passesBefore) {
        long reached = peer.passes().frame(Math.max(0, passesBefore - 1));
        return peer.frames().at(peer.frames().size() - 1) >= reached + Peer.FRAMES_TO_REACT;
    }

    private static boolean wasPredictedEarlier(AppliedInput input, int settled) {
        Peer peer = input.peer();
        return Arrays.stream(peer.index().rowsOf(input.frame()))
                .filter(pass -> pass < settled)
                .mapToObj(pass -> peer.passes().inputs(pass).of(input.player()))
                .anyMatch(used -> used != null && used.guessed() && used.value() != null && input.is(used.value()));
    }

    private static boolean mayBeUnmarkedPrediction(Peer peer, int pass) {
        OptionalLong confirmed = peer.passes().confirmed(pass);
        return !peer.recording().holds(Feature.GUESSES)
                && (confirmed.isPresent()
                        ? confirmed.getAsLong() < peer.passes().frame(pass)
                        : !peer.rollbacks().all().isEmpty());
    }

    public long frame() {
        return applied.frame();
    }

    /** The parts of the input that are wrong, as {@code inputs.<player>…}. */
    public List<AttributePath> paths() {
        return applied.peer().diffSettings().inputMismatches(applied.player(), applied.value(), expected).stream()
                .map(ValueMismatch::path)
                .toList();
    }

    /** "bob simulated frame 7 with inputs.1.fire as 0, but ann has 1." */
    public Evidence evidence() {
        AttributePath path = paths().getFirst();
        AttributePath part = DiffSettings.withinInput(path);
        String name = applied.peer().name();
        String used = (applied.predicted() ? " predicted as " : " as ") + EvidenceText.value(part.in(applied.value()));
        String real = (source.equals(name) ? "its own input record" : source) + " has "
                + EvidenceText.value(part.in(expected));
        String text = name + " simulated frame " + frame() + " with " + path + used + ", but " + real + ".";
        return Evidence.atFrame(applied.peer(), frame(), text).about(path);
    }
}
