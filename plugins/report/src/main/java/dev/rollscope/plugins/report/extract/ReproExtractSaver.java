package dev.rollscope.plugins.report.extract;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.OverwritePolicy;
import dev.rollscope.session.output.ProtectedFiles;
import dev.rollscope.ui.MatchExport;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The window's button that saves an extract up to the cursor's frame. */
public final class ReproExtractSaver implements MatchExport {
    @Override
    public String title() {
        return "Extract repro";
    }

    @Override
    public int rank() {
        return 20;
    }

    @Override
    public String suggestedName(MatchAnalysis analysis, long frame) {
        return "repro-" + frame;
    }

    @Override
    public String write(MatchAnalysis analysis, long frame, Path target, ProtectedFiles inputs) throws UserException {
        ReproExtract extract = ReproExtract.of(analysis, frame);
        new ReproFolderWriter(target, OverwritePolicy.never("Choose another folder."), inputs).write(extract);
        return Stream.concat(
                        Stream.of("Saved " + extract.contents() + " in " + target + "."), extract.warnings().stream())
                .collect(Collectors.joining(" "));
    }
}
