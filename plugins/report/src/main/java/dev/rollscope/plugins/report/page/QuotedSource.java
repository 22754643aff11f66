package dev.rollscope.plugins.report.page;

import dev.rollscope.analysis.Divergence;
import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.calls.CallSite;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.source.EditorSetting;
import dev.rollscope.session.source.ProjectSourceFinder;
import dev.rollscope.session.source.SourceExcerpt;
import java.nio.file.Path;
import java.util.Optional;

/**
 * All the source that a report holds: the few lines around the one site that the verdict names.
 *
 * @param link opens the editor there
 * @param problem why there is no excerpt, or ""
 */
public record QuotedSource(Optional<SourceExcerpt> excerpt, String link, String problem) {
    public static final QuotedSource NONE = new QuotedSource(Optional.empty(), "", "");

    public static QuotedSource of(MatchAnalysis analysis) {
        CallSite site = analysis.divergence()
                .map(Divergence::probe)
                .flatMap(CallSite::parse)
                .orElse(null);
        if (site == null) {
            return NONE;
        }
        SourceExcerpt excerpt;
        try {
            excerpt = new ProjectSourceFinder(Path.of("")).find(site);
        } catch (UserException e) {
            return new QuotedSource(Optional.empty(), "", String.valueOf(e.getMessage()));
        }
        try {
            return new QuotedSource(Optional.of(excerpt), EditorSetting.ofUser().link(excerpt), "");
        } catch (UserException _) {
            // The window reports a broken editor setting. The lines are of use without a link.
            return new QuotedSource(Optional.of(excerpt), "", "");
        }
    }

    /** Tells the author what they are about to send. */
    public Optional<String> notice() {
        return excerpt.map(
                quoted -> "It quotes " + MessagePhrases.count(quoted.lines().size(), "line") + " of " + quoted.file()
                        + "; rollscope report --no-source leaves them out.");
    }
}
