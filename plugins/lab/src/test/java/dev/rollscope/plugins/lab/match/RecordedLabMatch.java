package dev.rollscope.plugins.lab.match;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.Verdict;
import dev.rollscope.model.Problem;
import dev.rollscope.plugins.lab.match.setup.LabMatchSettings;
import dev.rollscope.session.LogSession;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.OverwritePolicy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;

/** A match by the lab's account, beside what the workbench makes of its logs. */
record RecordedLabMatch(LabMatchResult result, Verdict verdict, List<Problem> problems, OptionalLong hashFrame) {
    static RecordedLabMatch play(LabMatchSettings settings, Path folder) throws IOException, UserException {
        return read(
                LabMatchRunner.record(
                        settings, new LabLogFolder(folder, OverwritePolicy.ownOutput(false)), LabProgressListener.NONE),
                folder);
    }

    static RecordedLabMatch read(LabMatchResult account, Path folder) throws UserException {
        try (LogSession session = Workbench.load().open(List.of(folder), List.of())) {
            session.read();
            List<MatchAnalysis> matches = session.analyse();
            assertThat(matches).hasSize(1);
            MatchAnalysis only = matches.getFirst();
            return new RecordedLabMatch(
                    account, only.verdict(), only.problems(), only.comparison().hashFrame());
        }
    }

    void assertClean() {
        assertThat(result.outcome()).as("%s", result.settings()).isEqualTo(LabMatchResult.Outcome.IN_SYNC);
        assertThat(result.snapshotsEqual()).isTrue();
        assertThat(result.serverDetectedFrame()).isEmpty();
        assertThat(verdict).as("%s", result.settings()).isInstanceOf(Verdict.InSync.class);
        assertThat(problems).isEmpty();
    }
}
