package dev.rollscope.plugins.diagnosis.signs;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.diff.Mismatch;
import dev.rollscope.analysis.diff.Rules;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Header;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Value;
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
 * @param right what it should have been, as {@code witness} has it
 */
public record Slip(Use use, Value right, String witness, Kind kind) {

    /** Whether the input reached the peer wrong, or reached it right and was not acted on. */
    public enum Kind {
        WRONG_INPUT,
        RATHER_WRONG_INPUT,
        RATHER_STALE_GUESS,
        STALE_GUESS
    }

    /** For two peers that ran on different inputs. */
    static Slip between(Match match, Use a, Use b) {
        Value source = atSource(match, b.frame(), b.player());
        boolean blamesA = source != null ? !a.is(source) && b.is(source) : isShaky(a) && !isShaky(b);
        Use wrong = blamesA ? a : b;
        Use other = blamesA ? b : a;
        Value right = other.told() != null ? other.told() : other.ran();
        if (wrong.is(right)) {
            return new Slip(other, right, other.peer().name(), kindOf(other, right));
        }
        return new Slip(wrong, right, other.peer().name(), kindOf(wrong, right));
    }

    /** For a peer whose opponent logs no input: against its own record, or a log of the match's inputs. */
    static Optional<Slip> alone(Match match, Use use) {
        return Stream.concat(match.inputLogs().stream(), Stream.of(use.peer()))
                .flatMap(log -> Use.of(log, use.frame(), use.player()).stream())
                .flatMap(record -> Stream.ofNullable(record.told())
                        .filter(told -> !use.is(told))
                        .map(told -> new Slip(use, told, record.peer().name(), kindOf(use, told))))
                .findFirst();
    }

    private static boolean isShaky(Use use) {
        return use.told() == null ? use.guessed() : !use.is(use.told());
    }

    /** The input as a log of the match's inputs has it, else the server, else the player's own peer. */
    private static @Nullable Value atSource(Match match, long frame, String player) {
        Stream<Peer> servers =
                match.peers().stream().filter(peer -> peer.recording().header().role() == Header.Role.SERVER);
        return Stream.of(match.inputLogs().stream(), servers, match.homeOf(player).stream())
                .flatMap(logs -> logs)
                .flatMap(log -> Use.of(log, frame, player).stream())
                .map(use -> use.told() != null ? use.told() : use.ran())
                .findFirst()
                .orElse(null);
    }

    private static Kind kindOf(Use use, Value right) {
        Peer peer = use.peer();
        Value told = use.told();
        if (told != null && !peer.rules().sameInput(use.player(), told, right)) {
            return Kind.WRONG_INPUT;
        }
        OptionalInt settled = peer.settledPass(use.frame());
        if (settled.isEmpty()) {
            return Kind.WRONG_INPUT;
        }
        int pass = settled.getAsInt();
        if (told != null) {
            if (use.guessed() || use.passesBeforeTold() > pass) {
                return ranOn(peer, Math.max(pass, use.passesBeforeTold())) ? Kind.STALE_GUESS : Kind.RATHER_STALE_GUESS;
            }
            return wasGuessedBefore(use, pass) ? Kind.RATHER_STALE_GUESS : Kind.RATHER_WRONG_INPUT;
        }
        // Without a record, the peer may have been sent the very value that it guessed.
        if (use.guessed()) {
            return Kind.RATHER_STALE_GUESS;
        }
        if (mayGuessUnsaid(peer, pass)) {
            return use.isChange() ? Kind.RATHER_WRONG_INPUT : Kind.RATHER_STALE_GUESS;
        }
        return wasGuessedBefore(use, pass) ? Kind.RATHER_WRONG_INPUT : Kind.WRONG_INPUT;
    }

    /** False where the log ends so soon that the rollback may simply not be in it. */
    private static boolean ranOn(Peer peer, int passesBefore) {
        long reached = peer.passes().frame(Math.max(0, passesBefore - 1));
        return peer.frames().at(peer.frames().size() - 1) >= reached + Peer.FRAMES_TO_REACT;
    }

    private static boolean wasGuessedBefore(Use use, int settled) {
        Peer peer = use.peer();
        return Arrays.stream(peer.index().rowsOf(use.frame()))
                .filter(pass -> pass < settled)
                .mapToObj(pass -> peer.passes().inputs(pass).of(use.player()))
                .anyMatch(used -> used != null && used.guessed() && used.value() != null && use.is(used.value()));
    }

    private static boolean mayGuessUnsaid(Peer peer, int pass) {
        OptionalLong confirmed = peer.passes().confirmed(pass);
        return !peer.recording().holds(Feature.GUESSES)
                && (confirmed.isPresent()
                        ? confirmed.getAsLong() < peer.passes().frame(pass)
                        : !peer.rollbacks().all().isEmpty());
    }

    public long frame() {
        return use.frame();
    }

    /** The parts of the input that are wrong, as {@code inputs.<player>…}. */
    public List<AttributePath> paths() {
        return use.peer().rules().inputMismatches(use.player(), use.ran(), right).stream()
                .map(Mismatch::path)
                .toList();
    }

    /** "bob ran frame 7 with inputs.1.fire as 0, and ann has 1." */
    public Evidence evidence() {
        AttributePath path = paths().getFirst();
        AttributePath part = Rules.withinInput(path);
        String name = use.peer().name();
        return Evidence.atFrame(
                        use.peer(),
                        frame(),
                        name + " ran frame " + frame() + " with " + path + (use.guessed() ? " guessed as " : " as ")
                                + Phrases.value(part.in(use.ran())) + ", but "
                                + (witness.equals(name) ? "its own input record" : witness) + " has "
                                + Phrases.value(part.in(right)) + ".")
                .about(path);
    }
}
