package dev.rollscope.plugins.report.extract;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.compare.FrameComparator;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.Feature;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Hash;
import dev.rollscope.model.value.Value;
import dev.rollscope.session.io.UserException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A start state and the inputs after it: what it takes to reproduce a frame in the game's debugger.
 *
 * @param replayed the frames to run, of which the last is the one that was asked for
 */
record ReproExtract(
        MatchAnalysis analysis, Optional<StartState> start, FrameRange replayed, List<RealFrameInputs> inputs) {
    private static final int RANGES_NAMED = 5;

    static ReproExtract of(MatchAnalysis analysis, long frame) throws UserException {
        FrameRange span =
                analysis.comparison().frames().span().orElseThrow(() -> new UserException("The logs hold no frame."));
        if (!span.contains(frame)) {
            throw new UserException(
                    "There is no frame " + frame + ". The logs hold " + MessagePhrases.frames(span) + ".");
        }
        Optional<StartState> start = StartState.before(analysis, frame);
        FrameRange replayed =
                new FrameRange(start.map(agreed -> agreed.frame() + 1).orElse(span.first()), frame);
        List<RealFrameInputs> inputs = RealInputCollector.of(analysis.match(), replayed);
        ReproExtract extract = new ReproExtract(analysis, start, replayed, inputs);
        if (start.isEmpty() && inputs.isEmpty()) {
            throw new UserException("There is nothing to extract. " + String.join(" ", extract.warnings())
                    + " `rollscope replay` can run the game from its start.");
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
        Stream<String> state = start.map(agreed -> "the state after frame " + agreed.frame()).stream();
        Stream<String> played =
                inputs.isEmpty() ? Stream.empty() : Stream.of("the inputs of " + MessagePhrases.frames(replayed));
        return MessagePhrases.list(Stream.concat(state, played).toList());
    }

    /** Whatever would make a replay differ from the match, as sentences. */
    List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        start.ifPresentOrElse(agreed -> agreed.caveat().ifPresent(warnings::add), () -> warnings.add(whyNoState()));
        if (inputs.isEmpty()) {
            warnings.add("No input is logged for " + MessagePhrases.frames(replayed) + ". " + advice(Feature.INPUTS));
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
        return MessagePhrases.list(MessagePhrases.first(RANGES_NAMED, ranges, MessagePhrases::frames));
    }

    /**
     * The state to replay from.
     *
     * @param peer whose copy it is, local fields included
     * @param caveat a warning for the user; empty if the peers' states were compared and agree
     */
    record StartState(long frame, Peer peer, @Nullable Hash hash, Value state, Optional<String> caveat) {

        /** The newest state before the frame on which the peers agree. With a single log, its newest settled state. */
        static Optional<StartState> before(MatchAnalysis analysis, long frame) {
            Comparison comparison = analysis.comparison();
            boolean lone = analysis.match().peers().size() == 1;
            long limit = lone ? Math.min(frame, comparison.firstDiffering().orElse(frame)) : frame;
            for (int slot = comparison.frames().slotFrom(limit) - 1; slot >= 0; slot--) {
                Optional<StartState> start = lone || comparison.overall(slot) == FrameAgreement.AGREES
                        ? at(analysis, slot)
                        : Optional.empty();
                if (start.isPresent()) {
                    return start;
                }
            }
            return Optional.empty();
        }

        private static Optional<StartState> at(MatchAnalysis analysis, int slot) {
            Comparison comparison = analysis.comparison();
            long frame = comparison.frames().at(slot);
            List<ComparisonSide> sides = ComparisonSide.settled(analysis.match(), frame);
            FrameComparator comparator = comparison.comparator(sides);
            for (int at = 0; at < sides.size(); at++) {
                ComparisonSide side = sides.get(at);
                Value state = comparator.state(at);
                if (state == null) {
                    continue;
                }
                if (analysis.match().peers().size() == 1) {
                    String warning = "There is only one log, so no other peer confirms the state.";
                    return Optional.of(new StartState(frame, side.peer(), side.hash(), state, Optional.of(warning)));
                }
                if (isConfirmed(comparator, at)) {
                    Optional<String> caveat = Optional.of("Only " + side.label() + " logged the state of frame " + frame
                                    + "; the peers' hashes agree there.")
                            .filter(_ -> comparison.states(slot) != FrameAgreement.AGREES);
                    return Optional.of(new StartState(frame, side.peer(), side.hash(), state, caveat));
                }
            }
            return Optional.empty();
        }

        /** Two other peers agreeing by their hashes says nothing of this one's state. */
        private static boolean isConfirmed(FrameComparator comparator, int side) {
            return IntStream.range(0, comparator.sides().size())
                    .anyMatch(other -> other != side && comparator.between(side, other) == FrameAgreement.AGREES);
        }
    }
}
