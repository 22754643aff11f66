package dev.rollscope.ui.debug;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.Verdict;
import dev.rollscope.model.Problem;
import dev.rollscope.session.output.ProtectedFiles;
import dev.rollscope.ui.MatchExport;
import dev.rollscope.ui.View;
import dev.rollscope.ui.action.WindowAction;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.widget.ButtonFactory;
import dev.rollscope.ui.widget.HeadlineBanner;
import dev.rollscope.ui.widget.HeadlineBanner.Status;
import dev.rollscope.ui.widget.SaveDialog;
import dev.rollscope.ui.widget.UiFactory;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import org.kordamp.ikonli.feather.Feather;

/** The verdict's headline and detail, with a button for each {@link MatchExport}. */
final class VerdictBanner {
    private VerdictBanner() {}

    static HeadlineBanner create(View.Context context) {
        MatchState state = context.state();
        HeadlineBanner banner = new HeadlineBanner("verdict");
        Button goThere =
                ButtonFactory.button("", () -> state.analysis().divergence().ifPresent(state::goToDivergence));
        Button assign =
                ButtonFactory.button("Assign logs…", () -> context.actions().run(WindowAction.ASSIGN_LOGS));
        assign.setId("assign");
        banner.getChildren().addAll(assign, goThere);
        context.plugins().load(MatchExport.class, export -> export.rank() + export.title()).stream()
                .sorted(Comparator.comparingInt(MatchExport::rank))
                .forEach(export -> banner.getChildren().add(button(export, banner, context)));
        banner.getChildren().add(banner.copyButton());
        state.document().subscribe(document -> {
            MatchAnalysis analysis = document.analysis();
            show(banner, analysis);
            UiFactory.show(assign, mayBeMisgrouped(analysis, context));
            UiFactory.show(goThere, analysis.divergence().isPresent());
            analysis.divergence().ifPresent(divergence -> goThere.setText("Go to frame " + divergence.frame()));
        });
        return banner;
    }

    private static boolean mayBeMisgrouped(MatchAnalysis analysis, View.Context context) {
        return analysis.complete()
                && analysis.verdict() instanceof Verdict.Inconclusive
                && (context.source().matches().getAsInt() > 1
                        || !analysis.match().doubts().isEmpty()
                        || analysis.problems().stream()
                                .anyMatch(problem -> problem.severity() == Problem.Severity.UNREADABLE));
    }

    private static Button button(MatchExport export, Node owner, View.Context context) {
        MatchState state = context.state();
        ProtectedFiles inputs = context.source().workbench().inputs();
        Button button = ButtonFactory.button(export.title(), () -> {
            MatchAnalysis analysis = state.analysis();
            long frame = state.cursor().get().frame();
            Optional<Path> target = SaveDialog.of(owner).choose(export.suggestedName(analysis, frame));
            if (target.isPresent()) {
                state.background().run(() -> export.write(analysis, frame, target.get(), inputs), context.announce());
            }
        });
        button.disableProperty()
                .bind(state.document().map(document -> !document.analysis().complete()));
        return button;
    }

    private static void show(HeadlineBanner banner, MatchAnalysis analysis) {
        Verdict verdict = analysis.verdict();
        if (!analysis.complete()) {
            banner.show(
                    Status.PLAIN,
                    Feather.CLOCK,
                    "Still reading. "
                            + (verdict instanceof Verdict.Desync
                                    ? "So far: " + verdict.headline()
                                    : "No difference so far"),
                    "The verdict is provisional until every log has been read.");
            return;
        }
        switch (verdict) {
            case Verdict.Desync _ -> banner.show(Status.BAD, Feather.X_CIRCLE, verdict.headline(), verdict.detail());
            case Verdict.InSync _ ->
                banner.show(Status.GOOD, Feather.CHECK_CIRCLE, verdict.headline(), verdict.detail());
            case Verdict.Inconclusive _ ->
                banner.show(Status.WARNING, Feather.HELP_CIRCLE, verdict.headline(), verdict.detail());
        }
    }
}
