package dev.rollscope.lab.match;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.Analysis;
import dev.rollscope.analysis.Verdict;
import dev.rollscope.api.Session;
import dev.rollscope.api.UserException;
import dev.rollscope.api.Workbench;
import dev.rollscope.api.output.Overwrite;
import dev.rollscope.model.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;

/** A match by the lab's account, beside what the workbench makes of its logs. */
record Recorded(MatchResult account, Verdict verdict, List<Problem> problems, OptionalLong hashFrame) {
    static Recorded play(MatchSettings settings, Path folder) throws IOException, UserException {
        return read(Lab.record(settings, new LogFolder(folder, Overwrite.ownOutput(false)), Progress.NONE), folder);
    }

    static Recorded read(MatchResult account, Path folder) throws UserException {
        try (Session session = Workbench.load().open(List.of(folder), List.of())) {
            session.read();
            List<Analysis> matches = session.analyse();
            assertThat(matches).hasSize(1);
            Analysis only = matches.getFirst();
            return new Recorded(
                    account, only.verdict(), only.problems(), only.comparison().hashFrame());
        }
    }

    void assertClean() {
        assertThat(account.outcome()).as("%s", account.settings()).isEqualTo(MatchResult.Outcome.IN_SYNC);
        assertThat(account.snapshotsEqual()).isTrue();
        assertThat(account.caughtFrame()).isEmpty();
        assertThat(verdict).as("%s", account.settings()).isInstanceOf(Verdict.InSync.class);
        assertThat(problems).isEmpty();
    }
}
