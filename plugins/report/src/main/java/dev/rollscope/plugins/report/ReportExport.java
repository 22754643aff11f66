package dev.rollscope.plugins.report;

import dev.rollscope.analysis.Analysis;
import dev.rollscope.api.UserException;
import dev.rollscope.api.output.InputFiles;
import dev.rollscope.api.output.OutputFile;
import dev.rollscope.api.output.Overwrite;
import dev.rollscope.ui.MatchExport;
import java.nio.file.Path;

/** The report as a button of the window. */
public final class ReportExport implements MatchExport {
    @Override
    public String title() {
        return "Save report";
    }

    @Override
    public int rank() {
        return 10;
    }

    @Override
    public String suggestedName(Analysis analysis, long frame) {
        return analysis.divergence()
                        .map(divergence -> "desync-" + divergence.frame())
                        .orElse("report") + ".html";
    }

    @Override
    public String write(Analysis analysis, long frame, Path target, InputFiles inputs) throws UserException {
        OutputFile.claim(target, Page.KIND, Overwrite.FORCED, inputs).write(Page.of(analysis));
        return "Saved the report as " + target + ".";
    }
}
