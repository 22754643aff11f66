package dev.rollscope.plugins.report.extract;

import dev.rollscope.analysis.Analysis;
import dev.rollscope.api.UserException;
import dev.rollscope.api.output.InputFiles;
import dev.rollscope.api.output.Overwrite;
import dev.rollscope.ui.MatchExport;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The extract up to the cursor's frame, as a button of the window. */
public final class ExtractExport implements MatchExport {
    @Override
    public String title() {
        return "Extract repro";
    }

    @Override
    public int rank() {
        return 20;
    }

    @Override
    public String suggestedName(Analysis analysis, long frame) {
        return "repro-" + frame;
    }

    @Override
    public String write(Analysis analysis, long frame, Path target, InputFiles inputs) throws UserException {
        Extract extract = Extract.of(analysis, frame);
        new ExtractFolder(target, Overwrite.never("Choose another folder."), inputs).write(extract);
        return Stream.concat(
                        Stream.of("Saved " + extract.contents() + " in " + target + "."), extract.warnings().stream())
                .collect(Collectors.joining(" "));
    }
}
