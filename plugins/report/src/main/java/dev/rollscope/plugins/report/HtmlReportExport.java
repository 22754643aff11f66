package dev.rollscope.plugins.report;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.plugins.report.page.HtmlReportPage;
import dev.rollscope.plugins.report.page.QuotedSource;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.OutputFile;
import dev.rollscope.session.output.OverwritePolicy;
import dev.rollscope.session.output.ProtectedFiles;
import dev.rollscope.ui.MatchExport;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The window's "Save report" button. */
public final class HtmlReportExport implements MatchExport {
    @Override
    public String title() {
        return "Save report";
    }

    @Override
    public int rank() {
        return 10;
    }

    @Override
    public String suggestedName(MatchAnalysis analysis, long frame) {
        return analysis.divergence()
                        .map(divergence -> "desync-" + divergence.frame())
                        .orElse("report") + ".html";
    }

    @Override
    public String write(MatchAnalysis analysis, long frame, Path target, ProtectedFiles inputs) throws UserException {
        QuotedSource source = QuotedSource.of(analysis);
        OutputFile.claim(target, HtmlReportPage.KIND, OverwritePolicy.FORCED, inputs)
                .write(HtmlReportPage.of(analysis, source, Stream.empty()));
        return "Saved the report as " + target + "."
                + source.notice().map(notice -> " " + notice).orElse("");
    }
}
