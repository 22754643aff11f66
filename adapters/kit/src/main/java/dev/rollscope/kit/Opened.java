package dev.rollscope.kit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.Analysis;
import dev.rollscope.analysis.Verdict;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.peer.PeerStats;
import dev.rollscope.api.Session;
import dev.rollscope.api.UserException;
import dev.rollscope.api.Workbench;
import dev.rollscope.model.Passes;
import dev.rollscope.model.Problem;
import dev.rollscope.model.Recording;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Struct;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A folder as a user would get it, with every state decoded and every figure worked out.
 *
 * @param analyses none if nothing could be read
 * @param messages all that the user would be told went wrong
 */
record Opened(List<Analysis> analyses, List<Recording> recordings, List<Problem> problems, List<String> messages) {

    static Opened of(Workbench workbench, Path folder) {
        try (Session session = workbench.open(List.of(folder), List.of())) {
            session.read();
            List<Analysis> analyses = session.analyse();
            List<Problem> problems = new ArrayList<>(session.problems());
            for (Analysis analysis : analyses) {
                analysis.problems().stream()
                        .filter(problem -> !problems.contains(problem))
                        .forEach(problems::add);
                analysis.match().peers().forEach(peer -> exercise(analysis.match(), peer, problems));
            }
            return new Opened(
                    analyses,
                    session.recordings(),
                    problems,
                    problems.stream().map(Problem::message).toList());
        } catch (UserException e) {
            return new Opened(List.of(), List.of(), List.of(), List.of(String.valueOf(e.getMessage())));
        }
    }

    private static void exercise(Match match, Peer peer, List<Problem> problems) {
        assertThat(PeerStats.of(peer).passes()).isEqualTo(peer.passes().size());
        for (int pass = 0; pass < peer.passes().size(); pass++) {
            try {
                peer.passes().details(pass);
                StateRef state = peer.state(pass);
                if (state != null && match.states().get(state) instanceof Struct struct && struct.size() > 0) {
                    match.states().get(state, AttributePath.ROOT.key(struct.key(0)));
                }
            } catch (UnreadableException e) {
                problems.add(e.problem());
            }
        }
    }

    void assertResultOrClearMessage() {
        assertThat(analyses.size() + messages.size()).as("results and messages").isPositive();
        messages.forEach(Fuzz::assertClear);
    }

    /** Damage may hide a desync or put it later, but never makes one up, nor calls its frame in sync. */
    void assertNoFalseAnswer(Fixture.Answer truth) {
        long split = truth instanceof Fixture.Desync desync ? desync.frame() : Long.MAX_VALUE;
        switch (answer()) {
            case Fixture.Desync desync ->
                assertThat(desync.frame()).as("desync").isGreaterThanOrEqualTo(split);
            case Fixture.InSync _ ->
                assertThat(lastCompared()).as("in sync up to").isLessThan(split);
            case Fixture.Inconclusive _ -> {}
        }
    }

    Fixture.Answer answer() {
        return switch (analyses.isEmpty()
                ? null
                : Analysis.mostTelling(analyses).verdict()) {
            case Verdict.InSync _ -> new Fixture.InSync();
            case Verdict.Desync desync ->
                new Fixture.Desync(
                        desync.divergence().frame(),
                        desync.divergence().differences().stream()
                                .map(difference -> difference.path().toString())
                                .toList());
            case null, default -> new Fixture.Inconclusive();
        };
    }

    List<PeerStats> figures() {
        return analyses.stream()
                .flatMap(analysis -> analysis.match().peers().stream())
                .map(PeerStats::of)
                .toList();
    }

    private long lastCompared() {
        return analyses.getFirst().comparison().coverage().orElseThrow().span().last();
    }

    /** The frames of the passes of each recording, by its file and its place in that. */
    Map<String, List<Long>> frames() {
        Map<String, List<Long>> frames = new HashMap<>();
        for (Recording recording : recordings) {
            Passes passes = recording.passes();
            frames.put(
                    recording.origin().file() + " " + recording.origin().ordinal(),
                    IntStream.range(0, passes.size()).mapToObj(passes::frame).toList());
        }
        return frames;
    }
}
