package dev.rollscope.ui.debug;

import dev.rollscope.analysis.Analysis;
import dev.rollscope.analysis.Verdict;
import dev.rollscope.model.Problem;
import dev.rollscope.ui.MatchExport;
import dev.rollscope.ui.View;
import dev.rollscope.ui.action.Action;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.widget.Banner;
import dev.rollscope.ui.widget.Controls;
import dev.rollscope.ui.widget.Nodes;
import dev.rollscope.ui.widget.SaveDialog;
import java.util.Comparator;
import java.util.ServiceLoader;
import javafx.scene.Node;
import javafx.scene.control.Button;
import org.kordamp.ikonli.feather.Feather;

/** The answer, in a sentence and a line, and the ways to hand it on. */
final class VerdictBar {
    private VerdictBar() {}

    static Banner create(View.Context context) {
        MatchState state = context.state();
        Banner banner = new Banner("verdict");
        Button goThere = Controls.button(
                "", () -> state.document().get().analysis().divergence().ifPresent(state::goToDivergence));
        Button assign = Controls.button("Assign logs…", () -> context.actions().run(Action.ASSIGN_LOGS));
        assign.setId("assign");
        banner.getChildren().addAll(assign, goThere);
        ServiceLoader.load(MatchExport.class).stream()
                .map(ServiceLoader.Provider::get)
                .sorted(Comparator.comparingInt(MatchExport::rank))
                .forEach(export -> banner.getChildren().add(button(export, banner, context)));
        banner.getChildren().add(banner.copyButton());
        state.document().subscribe(document -> {
            Analysis analysis = document.analysis();
            show(banner, analysis);
            Nodes.show(assign, mayBeMisgrouped(analysis, context));
            Nodes.show(goThere, analysis.divergence().isPresent());
            analysis.divergence().ifPresent(divergence -> goThere.setText("Go to frame " + divergence.frame()));
        });
        return banner;
    }

    private static boolean mayBeMisgrouped(Analysis analysis, View.Context context) {
        return analysis.complete()
                && analysis.verdict() instanceof Verdict.Inconclusive
                && (context.source().matches().getAsInt() > 1
                        || !analysis.match().doubts().isEmpty()
                        || analysis.problems().stream()
                                .anyMatch(problem -> problem.severity() == Problem.Severity.UNREADABLE));
    }

    private static Button button(MatchExport export, Node owner, View.Context context) {
        MatchState state = context.state();
        Button button = Controls.button(export.title(), () -> {
            Analysis analysis = state.document().get().analysis();
            long frame = state.cursor().get().frame();
            SaveDialog.of(owner)
                    .choose(export.suggestedName(analysis, frame))
                    .ifPresent(target -> state.background()
                            .run(
                                    () -> export.write(
                                            analysis,
                                            frame,
                                            target,
                                            context.source().workbench().inputs()),
                                    context.announce()));
        });
        button.disableProperty()
                .bind(state.document().map(document -> !document.analysis().complete()));
        return button;
    }

    private static void show(Banner banner, Analysis analysis) {
        Verdict verdict = analysis.verdict();
        if (!analysis.complete()) {
            banner.show(
                    Banner.Mood.PLAIN,
                    Feather.CLOCK,
                    verdict instanceof Verdict.Desync
                            ? "Still reading. So far: " + verdict.headline()
                            : "Still reading. No difference so far",
                    "The verdict is provisional until every log has been read.");
            return;
        }
        switch (verdict) {
            case Verdict.Desync _ ->
                banner.show(Banner.Mood.BAD, Feather.X_CIRCLE, verdict.headline(), verdict.detail());
            case Verdict.InSync _ ->
                banner.show(Banner.Mood.GOOD, Feather.CHECK_CIRCLE, verdict.headline(), verdict.detail());
            case Verdict.Inconclusive _ ->
                banner.show(Banner.Mood.WARNING, Feather.HELP_CIRCLE, verdict.headline(), verdict.detail());
        }
    }
}
