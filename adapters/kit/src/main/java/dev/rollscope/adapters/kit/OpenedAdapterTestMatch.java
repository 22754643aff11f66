package dev.rollscope.adapters.kit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.Verdict;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.performance.MatchPerformanceSamples;
import dev.rollscope.analysis.performance.PeerStatistics;
import dev.rollscope.analysis.performance.PeerTotals;
import dev.rollscope.analysis.prediction.PeerPredictions;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Problem;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.Recording;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.session.LogSession;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A fixture opened as a user would open it, with every state decoded and every figure computed.
 *
 * @param analyses none if nothing could be read
 * @param messages every problem that the user would be shown
 */
record OpenedAdapterTestMatch(
        List<MatchAnalysis> analyses, List<Recording> recordings, List<Problem> problems, List<String> messages) {

    static OpenedAdapterTestMatch of(Workbench workbench, Path folder) {
        try (LogSession session = workbench.open(List.of(folder), List.of())) {
            session.read();
            List<MatchAnalysis> analyses = session.analyse();
            List<Problem> problems = new ArrayList<>(session.problems());
            for (MatchAnalysis analysis : analyses) {
                analysis.problems().stream()
                        .filter(problem -> !problems.contains(problem))
                        .forEach(problems::add);
                analysis.match().peers().forEach(peer -> exercise(analysis.match(), peer, problems));
            }
            return new OpenedAdapterTestMatch(
                    analyses,
                    session.recordings(),
                    problems,
                    problems.stream().map(Problem::message).toList());
        } catch (UserException e) {
            return new OpenedAdapterTestMatch(List.of(), List.of(), List.of(), List.of(String.valueOf(e.getMessage())));
        }
    }

    private static void exercise(Match match, Peer peer, List<Problem> problems) {
        assertThat(new PeerPredictions(peer).players())
                .allMatch(player -> player.misses().size() <= player.predicted());
        for (int pass = 0; pass < peer.passes().size(); pass++) {
            try {
                peer.passes().details(pass);
                StateRef state = peer.state(pass);
                if (state != null && match.states().get(state) instanceof StructValue struct && struct.size() > 0) {
                    match.states().get(state, AttributePath.ROOT.key(struct.key(0)));
                }
            } catch (UnreadableException e) {
                problems.add(e.problem());
            }
        }
    }

    void assertResultOrClearMessage() {
        assertThat(analyses.size() + messages.size()).as("results and messages").isPositive();
        messages.forEach(LogFuzzer::assertClear);
    }

    /** Damage may hide a desync or put it later, but never makes one up, nor calls its frame in sync. */
    void assertNoFalseAnswer(AdapterTestMatch.Answer truth) {
        long split = truth instanceof AdapterTestMatch.Desync desync ? desync.frame() : Long.MAX_VALUE;
        switch (answer()) {
            case AdapterTestMatch.Desync desync ->
                assertThat(desync.frame()).as("desync").isGreaterThanOrEqualTo(split);
            case AdapterTestMatch.InSync _ ->
                assertThat(lastCompared()).as("in sync up to").isLessThan(split);
            case AdapterTestMatch.Inconclusive _ -> {}
        }
    }

    AdapterTestMatch.Answer answer() {
        return switch (analyses.isEmpty()
                ? null
                : MatchAnalysis.mostRelevant(analyses).verdict()) {
            case Verdict.InSync _ -> new AdapterTestMatch.InSync();
            case Verdict.Desync desync ->
                new AdapterTestMatch.Desync(
                        desync.divergence().frame(),
                        desync.divergence().differences().stream()
                                .map(difference -> difference.path().toString())
                                .toList());
            case null, default -> new AdapterTestMatch.Inconclusive();
        };
    }

    List<PeerTotals> peerStats() {
        return analyses.stream()
                .flatMap(analysis ->
                        MatchPerformanceSamples.of(analysis.match()).statistics(FrameRange.ALL).peers().stream())
                .map(PeerStatistics::totals)
                .toList();
    }

    private long lastCompared() {
        return analyses.getFirst().comparison().coverage().orElseThrow().span().last();
    }

    /** The frames of the passes of each recording, by its file and its place in that. */
    Map<String, List<Long>> frames() {
        Map<String, List<Long>> frames = new HashMap<>();
        for (Recording recording : recordings) {
            RecordedPasses passes = recording.passes();
            frames.put(
                    recording.origin().file() + " " + recording.origin().ordinal(),
                    IntStream.range(0, passes.size()).mapToObj(passes::frame).toList());
        }
        return frames;
    }
}
