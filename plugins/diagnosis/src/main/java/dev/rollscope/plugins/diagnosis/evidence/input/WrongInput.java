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
 * A frame that a peer ran on another input than it should have.
 *
 * @param expected what it should have been, as {@code source} has it
 */
public record WrongInput(AppliedInput applied, Value expected, String source, Kind kind) {

    /** Whether the input reached the peer wrong, or reached it right and was not acted on. */
    public enum Kind {
        RECEIVED_WRONG,
        LIKELY_RECEIVED_WRONG,
        LIKELY_UNCORRECTED,
        UNCORRECTED
    }

    /** For two peers that ran on different inputs. */
    static WrongInput between(Match match, AppliedInput a, AppliedInput b) {
        Value source = atSource(match, b.frame(), b.player());
        boolean blamesA = source != null ? !a.is(source) && b.is(source) : isUnreliable(a) && !isUnreliable(b);
        AppliedInput wrong = blamesA ? a : b;
        AppliedInput other = blamesA ? b : a;
        Value right = other.received() != null ? other.received() : other.value();
        if (wrong.is(right)) {
            return new WrongInput(other, right, other.peer().name(), kindOf(other, right));
        }
        return new WrongInput(wrong, right, other.peer().name(), kindOf(wrong, right));
    }

    /** For a peer whose opponent logs no input: against its own record, or a log of the match's inputs. */
    static Optional<WrongInput> alone(Match match, AppliedInput appliedInput) {
        return Stream.concat(match.inputLogs().stream(), Stream.of(appliedInput.peer()))
                .flatMap(log -> AppliedInput.of(log, appliedInput.frame(), appliedInput.player()).stream())
                .flatMap(record -> Stream.ofNullable(record.received())
                        .filter(told -> !appliedInput.is(told))
                        .map(told ->
                                new WrongInput(appliedInput, told, record.peer().name(), kindOf(appliedInput, told))))
                .findFirst();
    }

    private static boolean isUnreliable(AppliedInput appliedInput) {
        return appliedInput.received() == null ? appliedInput.predicted() : !appliedInput.is(appliedInput.received());
    }

    /** The input as a log of the match's inputs has it, else the server, else the player's own peer. */
    private static @Nullable Value atSource(Match match, long frame, String player) {
        Stream<Peer> servers =
                match.peers().stream().filter(peer -> peer.recording().header().role() == RecordingHeader.Role.SERVER);
        return Stream.of(match.inputLogs().stream(), servers, match.homeOf(player).stream())
                .flatMap(logs -> logs)
                .flatMap(log -> AppliedInput.of(log, frame, player).stream())
                .map(appliedInput -> appliedInput.received() != null ? appliedInput.received() : appliedInput.value())
                .findFirst()
                .orElse(null);
    }

    private static Kind kindOf(AppliedInput appliedInput, Value right) {
        Peer peer = appliedInput.peer();
        Value told = appliedInput.received();
        if (told != null && !peer.rules().sameInput(appliedInput.player(), told, right)) {
            return Kind.RECEIVED_WRONG;
        }
        OptionalInt settled = peer.settledPass(appliedInput.frame());
        if (settled.isEmpty()) {
            return Kind.RECEIVED_WRONG;
        }
        int pass = settled.getAsInt();
        if (told != null) {
            if (appliedInput.predicted() || appliedInput.passesBeforeArrival() > pass) {
                return hadTimeToRollBack(peer, Math.max(pass, appliedInput.passesBeforeArrival()))
                        ? Kind.UNCORRECTED
                        : Kind.LIKELY_UNCORRECTED;
            }
            return wasPredictedEarlier(appliedInput, pass) ? Kind.LIKELY_UNCORRECTED : Kind.LIKELY_RECEIVED_WRONG;
        }
        // Without a record, the peer may have been sent the very value that it guessed.
        if (appliedInput.predicted()) {
            return Kind.LIKELY_UNCORRECTED;
        }
        if (mayBeUnmarkedPrediction(peer, pass)) {
            return appliedInput.isChange() ? Kind.LIKELY_RECEIVED_WRONG : Kind.LIKELY_UNCORRECTED;
        }
        return wasPredictedEarlier(appliedInput, pass) ? Kind.LIKELY_RECEIVED_WRONG : Kind.RECEIVED_WRONG;
    }

    /** False where the log ends so soon that the rollback may simply not be in it. */
    private static boolean hadTimeToRollBack(Peer peer, int passesBefore) {
        long reached = peer.passes().frame(Math.max(0, passesBefore - 1));
        return peer.frames().at(peer.frames().size() - 1) >= reached + Peer.FRAMES_TO_REACT;
    }

    private static boolean wasPredictedEarlier(AppliedInput appliedInput, int settled) {
        Peer peer = appliedInput.peer();
        return Arrays.stream(peer.index().rowsOf(appliedInput.frame()))
                .filter(pass -> pass < settled)
                .mapToObj(pass -> peer.passes().inputs(pass).of(appliedInput.player()))
                .anyMatch(used ->
                        used != null && used.guessed() && used.value() != null && appliedInput.is(used.value()));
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
        return applied.peer().rules().inputMismatches(applied.player(), applied.value(), expected).stream()
                .map(ValueMismatch::path)
                .toList();
    }

    /** "bob ran frame 7 with inputs.1.fire as 0, and ann has 1." */
    public Evidence evidence() {
        AttributePath path = paths().getFirst();
        AttributePath part = DiffSettings.withinInput(path);
        String name = applied.peer().name();
        return Evidence.atFrame(
                        applied.peer(),
                        frame(),
                        name + " ran frame " + frame() + " with " + path
                                + (applied.predicted() ? " guessed as " : " as ")
                                + EvidenceText.value(part.in(applied.value())) + ", but "
                                + (source.equals(name) ? "its own input record" : source) + " has "
                                + EvidenceText.value(part.in(expected)) + ".")
                .about(path);
    }
}
