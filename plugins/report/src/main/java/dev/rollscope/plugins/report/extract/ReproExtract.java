package dev.rollscope.plugins.report.extract;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.model.Feature;
import dev.rollscope.model.FrameRange;
import dev.rollscope.session.io.UserException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A start state and the inputs after it: what it takes to reproduce a frame in the game's debugger.
 *
 * @param replayed the frames to run, of which the last is the one that was asked for
 */
record ReproExtract(
        MatchAnalysis analysis, Optional<ReproStartState> start, FrameRange replayed, List<RealFrameInputs> inputs) {
    private static final int RANGES_NAMED = 5;

    static ReproExtract of(MatchAnalysis analysis, long frame) throws UserException {
        FrameRange span =
                analysis.comparison().frames().span().orElseThrow(() -> new UserException("The logs hold no frame."));
        if (!span.contains(frame)) {
            throw new UserException("There is no frame " + frame + ". The logs hold " + Wording.frames(span) + ".");
        }
        Optional<ReproStartState> start = ReproStartState.before(analysis, frame);
        FrameRange replayed =
                new FrameRange(start.map(agreed -> agreed.frame() + 1).orElse(span.first()), frame);
        List<RealFrameInputs> inputs = RealInputCollector.of(analysis.match(), replayed);
        ReproExtract extract = new ReproExtract(analysis, start, replayed, inputs);
        if (start.isEmpty() && inputs.isEmpty()) {
            throw new UserException("There is nothing to extract. " + String.join(" ", extract.warnings()));
        }
        return extract;
    }

    /** Whether there is a state, and some version of every input. */
    boolean isComplete() {
        return start.isPresent()
                && inputs.size() == replayed.length()
                && inputs.stream().allMatch(frame -> frame.missing().isEmpty());
    }

    /** "the state after frame 411 and the inputs of frame 412". */
    String contents() {
        return Wording.list(Stream.concat(
                        start.map(agreed -> "the state after frame " + agreed.frame()).stream(),
                        inputs.isEmpty() ? Stream.empty() : Stream.of("the inputs of " + Wording.frames(replayed)))
                .toList());
    }

    /** Whatever would make a replay differ from the match, as sentences. */
    List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        start.ifPresentOrElse(agreed -> agreed.caveat().ifPresent(warnings::add), () -> warnings.add(whyNoState()));
        if (inputs.isEmpty()) {
            warnings.add("No input is logged for " + Wording.frames(replayed) + ". " + advice(Feature.INPUTS));
        } else if (inputs.size() < replayed.length()) {
            warnings.add("No log has " + inWords(unlogged()) + ", so the inputs there are missing.");
        }
        byPlayer(RealFrameInputs::missing)
                .forEach((player, frames) ->
                        warnings.add("The real input of " + player + " is missing on " + frames + "."));
        byPlayer(frame -> frame.disputed().keySet())
                .forEach((player, frames) -> warnings.add("The peers disagree on the input of " + player + " on "
                        + frames + "; each one's version is under \"disputed\"."));
        byPlayer(RealFrameInputs::assumed)
                .forEach((player, frames) -> warnings.add("The input of " + player + " on " + frames
                        + " is known only as a prediction that was never corrected."));
        return warnings;
    }

    private String whyNoState() {
        return analysis.match().anyHolds(Feature.STATES)
                ? "The peers agree on no logged state before frame " + replayed.last()
                        + ", so the replay has to start the match itself."
                : "No state is logged, so the replay has to start the match itself. " + advice(Feature.STATES);
    }

    private String advice(Feature feature) {
        return analysis.match().peers().getFirst().recording().format().adviceFor(feature);
    }

    private List<FrameRange> unlogged() {
        List<FrameRange> gaps = new ArrayList<>();
        long next = replayed.first();
        for (long frame : LongStream.concat(
                        inputs.stream().mapToLong(RealFrameInputs::frame), LongStream.of(replayed.last() + 1))
                .toArray()) {
            if (frame > next) {
                gaps.add(new FrameRange(next, frame - 1));
            }
            next = frame + 1;
        }
        return gaps;
    }

    /** For each player's name, the frames that list the player, in words. */
    private Map<String, String> byPlayer(Function<RealFrameInputs, Collection<String>> players) {
        Map<String, List<FrameRange>> runs = new TreeMap<>();
        for (RealFrameInputs frame : inputs) {
            for (String player : players.apply(frame)) {
                List<FrameRange> own = runs.computeIfAbsent(player, _ -> new ArrayList<>());
                boolean continues = !own.isEmpty() && own.getLast().last() == frame.frame() - 1;
                own.add(new FrameRange(continues ? own.removeLast().first() : frame.frame(), frame.frame()));
            }
        }
        Map<String, String> words = new LinkedHashMap<>();
        runs.forEach((player, frames) -> words.put(name(player), inWords(frames)));
        return words;
    }

    private String name(String player) {
        return "player " + player
                + analysis.match()
                        .knownName(player)
                        .map(name -> " (" + name + ")")
                        .orElse("");
    }

    private static String inWords(List<FrameRange> ranges) {
        return Wording.list(Wording.first(RANGES_NAMED, ranges, Wording::frames));
    }
}
