package dev.rollscope.analysis.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.TempNativeLogs;
import dev.rollscope.analysis.VerdictFacts;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.rule.RuleRegistry;
import dev.rollscope.analysis.verdict.MatchAnalyser;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Recording;
import dev.rollscope.model.RecordingWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.StatisticsReport;

/** Set {@code -Djqwik.tries.default} for a longer run. A failure names the seed from which its session is drawn. */
class SimulatedMatchesTest {
    private static final String SEED = "1";

    @Provide
    Arbitrary<Long> seeds() {
        return Arbitraries.randomValue(Random::nextLong);
    }

    @Property(seed = SEED)
    @StatisticsReport(onFailureOnly = true)
    void agreesWithTheSlowModelAndTheGroundTruth(@ForAll("seeds") long seed) throws IOException {
        SimulatedSession session = SimulatedSession.draw(seed, SharedLoggingHabits.NONE);
        try (TempNativeLogs logs = SimulatedLogWriter.write(session)) {
            List<MatchAnalysis> analyses = logs.analyse();
            assertThat(analyses).hasSameSizeAs(session.matches());
            for (int index = 0; index < analyses.size(); index++) {
                SimulatedSession.Played match = session.matches().get(index);
                VerdictFacts report = VerdictFacts.of(analyses.get(index));
                MatchSituations.note(session, match, report);
                checkAgainstTruth(new MatchGroundTruth(match), report, 0);
                checkSettling(match, analyses.get(index).match());
                assertThat(report)
                        .isEqualTo(new ReferenceComparison(
                                        match.logs(), analyses.get(index).match())
                                .report(report));
            }
        }
    }

    @Property(seed = SEED)
    void theHabitsOfTeamsNeitherMakeUpNorHideADesync(@ForAll("seeds") long seed) throws IOException {
        SharedLoggingHabits team = SharedLoggingHabits.draw(new Random(seed));
        SimulatedSession session = SimulatedSession.draw(seed, team);
        try (TempNativeLogs logs = SimulatedLogWriter.write(session)) {
            List<MatchAnalysis> analyses = logs.analyse();
            assertThat(analyses).as("matches, with %s", team).hasSameSizeAs(session.matches());
            for (int index = 0; index < analyses.size(); index++) {
                checkAgainstTruth(
                        new MatchGroundTruth(session.matches().get(index)),
                        VerdictFacts.of(analyses.get(index)),
                        team.counterStart());
            }
        }
    }

    private static void checkAgainstTruth(MatchGroundTruth truth, VerdictFacts report, int firstFrame) {
        for (FrameRange range : report.ranges()) {
            assertThat(truth.differsAt(range.first() - firstFrame) && truth.differsAt(range.last() - firstFrame))
                    .as("%s really differ", range)
                    .isTrue();
        }
        if (report.verdict().equals(VerdictFacts.IN_SYNC)) {
            assertThat(truth.plainlyDiffering()
                            .filter(frame -> report.coverage().span().contains(frame + firstFrame)))
                    .as("hidden differences")
                    .isEmpty();
            assertThat(2 * report.coverage().span().length())
                    .as("twice the frames covered")
                    .isGreaterThan(truth.framesLogged());
        }
        if (!truth.faulty().server()) {
            assertThat(report.odd()).isSubsetOf(truth.faulty().name());
        }
        if (report.lastAgreed() != null && truth.showsInEverything()) {
            assertThat(report.lastAgreed() - firstFrame)
                    .as("lastAgreed")
                    .isLessThan(truth.match().game().fault().frame());
        }
    }

    /** Other logs may settle more than a log does alone, but never a wrong prediction. */
    private static void checkSettling(SimulatedSession.Played played, Match match) {
        for (SimulatedPeerLog log : played.logs()) {
            Peer peer = match.peer(log.name()).orElseThrow();
            NavigableMap<Integer, ReferenceSettling.Settled> settled =
                    ReferenceSettling.describe(log.kept(), ReferenceComparison.settledPasses(peer));
            if (peer.uncorrectedFrame().isEmpty()
                    && !log.lostRecords()
                    && !log.habits().reconnects()) {
                assertThat(settled.keySet())
                        .as("settled on %s", peer)
                        .containsAll(
                                ReferenceSettling.of(log.kept(), log.ringSize()).keySet());
            }
            settled.forEach((frame, pass) -> assertThat(log.stretches())
                    .as("frame %d of %s is final", frame, peer)
                    .anyMatch(stretch -> stretch.truth().containsKey(frame)
                            && (pass.run().hash() == null
                                    || pass.run().hash()
                                            == played.game().faultless(frame).hash()
                                    || pass.run().hash()
                                            == stretch.truth().get(frame).hash())));
        }
    }

    @Property(seed = SEED, tries = 100)
    void growingLogsGiveWhatOneReadingOfThemGives(@ForAll("seeds") long seed) throws IOException {
        try (TempNativeLogs logs = SimulatedLogWriter.write(SimulatedSession.draw(seed, SharedLoggingHabits.NONE))) {
            List<Recording> whole = logs.read(List.of()).recordings();
            MatchAnalyser resuming = new MatchAnalyser(List.of(), List.of(), RuleRegistry.EMPTY, () -> {});
            Random random = new Random(seed);
            int[] rows = new int[whole.size()];
            for (int step = 0; step < 8; step++) {
                boolean last = step == 7;
                Arrays.setAll(rows, log -> last ? Integer.MAX_VALUE : rows[log] + random.nextInt(60));
                List<Recording> sofar = IntStream.range(0, rows.length)
                        .mapToObj(log -> prefix(whole.get(log), rows[log]))
                        .toList();
                assertThat(reports(resuming, sofar, last))
                        .isEqualTo(reports(
                                new MatchAnalyser(List.of(), List.of(), RuleRegistry.EMPTY, () -> {}), sofar, last));
            }
        }
    }

    @Example
    void inputsThatWereFirstJoinedToAnotherMatchAreComparedAgain() throws IOException {
        growingLogsGiveWhatOneReadingOfThemGives(3839719535263089048L);
    }

    private static List<VerdictFacts> reports(MatchAnalyser analyser, List<Recording> recordings, boolean complete) {
        return analyser.analyse(recordings, List.of(), complete).stream()
                .map(VerdictFacts::of)
                .toList();
    }

    private static Recording prefix(Recording whole, int rows) {
        RecordingWriter writer = new RecordingWriter(whole.origin(), whole.format());
        writer.describe(whole.header());
        List<Runnable> appends = new ArrayList<>();
        whole.replay(new Recording.Visitor() {
            @Override
            public void pass(int pass) {
                appends.add(() -> writer.add(whole.passes().get(pass)));
            }

            @Override
            public void event(int event) {
                appends.add(() -> writer.add(whole.events().get(event)));
            }

            @Override
            public void arrival(int arrival) {
                appends.add(() -> writer.add(whole.arrivals().get(arrival)));
            }
        });
        appends.stream().limit(rows).forEach(Runnable::run);
        return writer.snapshot();
    }
}
