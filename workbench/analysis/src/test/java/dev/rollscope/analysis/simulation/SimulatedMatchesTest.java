package dev.rollscope.analysis.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.Analyser;
import dev.rollscope.analysis.Analysis;
import dev.rollscope.analysis.Logs;
import dev.rollscope.analysis.Report;
import dev.rollscope.analysis.peer.Frames;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.rule.Rulebook;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Recording;
import dev.rollscope.model.RecordingWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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

    @Provide
    Arbitrary<Long> seeds() {
        return Arbitraries.randomValue(Random::nextLong);
    }

    @Property
    @StatisticsReport(onFailureOnly = true)
    void agreesWithTheSlowModelAndTheGroundTruth(@ForAll("seeds") long seed) throws IOException {
        Session session = Session.draw(seed);
        try (Logs logs = LogText.write(session)) {
            List<Analysis> analyses = logs.analyse();
            assertThat(analyses).hasSameSizeAs(session.matches());
            for (int index = 0; index < analyses.size(); index++) {
                Session.Played match = session.matches().get(index);
                Report report = Report.of(analyses.get(index));
                Situations.note(session, match, report);
                checkAgainstTruth(new GroundTruth(match), report);
                checkAgainstModel(new SlowComparison(match.logs()), analyses.get(index));
            }
        }
    }

    private static void checkAgainstTruth(GroundTruth truth, Report report) {
        for (FrameRange range : report.ranges()) {
            assertThat(truth.differsAt(range.first()) && truth.differsAt(range.last()))
                    .as("%s really differ", range)
                    .isTrue();
        }
        if (report.verdict().equals(Report.IN_SYNC)) {
            assertThat(truth.plainlyDiffering().filter(report.coverage().span()::contains))
                    .as("hidden differences")
                    .isEmpty();
        }
        if (!truth.faulty().server()) {
            assertThat(report.odd()).isSubsetOf(truth.faulty().name());
        }
    }

    private static void checkAgainstModel(SlowComparison model, Analysis analysis) {
        for (Peer peer : analysis.match().peers()) {
            Frames settled = peer.settledFrames();
            assertThat(IntStream.range(0, settled.size())
                            .mapToObj(slot -> (int) settled.at(slot))
                            .toList())
                    .as("settled on %s", peer)
                    .isEqualTo(List.copyOf(model.settledFrames(peer.name())));
        }
        Report report = Report.of(analysis);
        assertThat(report).isEqualTo(model.report(report));
    }

    @Property(tries = 100)
    void growingLogsGiveWhatOneReadingOfThemGives(@ForAll("seeds") long seed) throws IOException {
        try (Logs logs = LogText.write(Session.draw(seed))) {
            List<Recording> whole = logs.read(List.of()).recordings();
            Analyser resuming = new Analyser(List.of(), Rulebook.EMPTY, () -> {});
            Random random = new Random(seed);
            int[] rows = new int[whole.size()];
            for (int step = 0; step < 8; step++) {
                boolean last = step == 7;
                Arrays.setAll(rows, log -> last ? Integer.MAX_VALUE : rows[log] + random.nextInt(60));
                List<Recording> sofar = IntStream.range(0, rows.length)
                        .mapToObj(log -> prefix(whole.get(log), rows[log]))
                        .toList();
                assertThat(reports(resuming, sofar, last))
                        .isEqualTo(reports(new Analyser(List.of(), Rulebook.EMPTY, () -> {}), sofar, last));
            }
        }
    }

    @Example
    void inputsThatWereFirstJoinedToAnotherMatchAreComparedAgain() throws IOException {
        growingLogsGiveWhatOneReadingOfThemGives(3839719535263089048L);
    }

    private static List<Report> reports(Analyser analyser, List<Recording> recordings, boolean complete) {
        return analyser.analyse(recordings, List.of(), complete).stream()
                .map(Report::of)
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
