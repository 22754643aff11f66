package dev.rollscope.ui.debug;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.Verdict;
import dev.rollscope.model.Problem;
import dev.rollscope.session.output.ProtectedFiles;
import dev.rollscope.ui.MatchExport;
import dev.rollscope.ui.MatchPaletteAction;
import dev.rollscope.ui.View;
import dev.rollscope.ui.action.BuiltInUiAction;
import dev.rollscope.ui.action.NamedAction;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.ButtonFactory;
import dev.rollscope.ui.widget.CompactTableViewFactory;
import dev.rollscope.ui.widget.HeadlineBanner;
import dev.rollscope.ui.widget.HeadlineBanner.Status;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.SaveDialog;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.SplitPane;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The developer's perspective: the verdict above two rows of {@link DebugPanelPlugin}s. */
public final class DebugView implements View.OfMatch {

    @Override
    public String name() {
        return "debug";
    }

    @Override
    public String title() {
        return "Debug";
    }

    @Override
    public int rank() {
        return 0;
    }

    @Override
    public Node create(Context context) {
        SplitPane rows = BasicWidgetFactory.splitColumn(
                List.of(row(DebugPanelPlugin.Row.UPPER, context), row(DebugPanelPlugin.Row.LOWER, context)), 0.575);
        return BasicWidgetFactory.styled(
                new VBox(6, verdictBanner(context), BasicWidgetFactory.growing(rows)), "perspective");
    }

    private static SplitPane row(DebugPanelPlugin.Row row, Context context) {
        // Asking for the placement while loading leaves out a panel that throws there.
        List<DebugPanelPlugin> panels = context
                .plugins()
                .load(
                        DebugPanelPlugin.class,
                        panel -> panel.getClass().getName() + panel.placement().row())
                .stream()
                .filter(panel -> panel.placement().row() == row)
                .sorted(Comparator.comparingInt(panel -> panel.placement().rank()))
                .toList();
        SplitPane split = new SplitPane();
        List<DebugPanelPlugin> shown = new ArrayList<>();
        context.state().document().subscribe(document -> {
            for (DebugPanelPlugin panel : panels) {
                // While one panel is maximised the others are out of the split pane, and a new one has to wait.
                if (!shown.contains(panel)
                        && split.getItems().size() == shown.size()
                        && context.plugins().call(() -> panel.appliesTo(document.match()), _ -> true)) {
                    shown.add(panel);
                    shown.sort(Comparator.comparingInt(panels::indexOf));
                    split.getItems().add(shown.indexOf(panel), create(panel, context));
                    split.setDividerPositions(dividers(shown));
                }
            }
        });
        return split;
    }

    private static PanelCard create(DebugPanelPlugin panel, Context context) {
        String name = panel.getClass().getName();
        return context.plugins()
                .call(
                        () -> panel.create(context),
                        thrown -> new PanelCard(
                                "failed-panel",
                                "Failed",
                                CompactTableViewFactory.placeholder(name + " failed: " + thrown)));
    }

    private static double[] dividers(List<DebugPanelPlugin> panels) {
        double[] edges =
                panels.stream().mapToDouble(panel -> panel.placement().width()).toArray();
        Arrays.parallelPrefix(edges, Double::sum);
        return Arrays.stream(edges, 0, edges.length - 1)
                .map(edge -> edge / edges[edges.length - 1])
                .toArray();
    }

    /** The verdict's headline and detail, with a button for each {@link MatchExport}. */
    private static HeadlineBanner verdictBanner(View.Context context) {
        MatchState state = context.state();
        HeadlineBanner banner = new HeadlineBanner("verdict");
        Button goThere =
                ButtonFactory.button("", () -> state.analysis().divergence().ifPresent(state::goToDivergence));
        Button assign =
                ButtonFactory.button("Assign logs…", () -> context.actions().run(BuiltInUiAction.ASSIGN_LOGS));
        assign.setId("assign");
        banner.getChildren().addAll(actionButtons(context));
        banner.getChildren().addAll(assign, goThere);
        context.plugins().load(MatchExport.class, export -> export.rank() + export.title()).stream()
                .sorted(Comparator.comparingInt(MatchExport::rank))
                .forEach(export -> banner.getChildren().add(button(export, banner, context)));
        banner.getChildren().add(banner.copyButton());
        state.document().subscribe(document -> {
            MatchAnalysis analysis = document.analysis();
            show(banner, analysis);
            BasicWidgetFactory.show(assign, mayBeMisgrouped(analysis, context));
            BasicWidgetFactory.show(goThere, analysis.divergence().isPresent());
            analysis.divergence().ifPresent(divergence -> goThere.setText("Go to frame " + divergence.frame()));
        });
        return banner;
    }

    private static List<Button> actionButtons(View.Context context) {
        List<Button> buttons = new ArrayList<>();
        for (MatchPaletteAction action : context.plugins().load(MatchPaletteAction.class, MatchPaletteAction::title)) {
            context.actions().available().stream()
                    .filter(named ->
                            !(named instanceof BuiltInUiAction) && named.title().equals(action.title()))
                    .limit(1)
                    .forEach(named -> buttons.add(button(action, named, context)));
        }
        return buttons;
    }

    private static Button button(MatchPaletteAction action, NamedAction named, View.Context context) {
        Button button =
                ButtonFactory.button(named.title(), () -> context.actions().run(named));
        button.setTooltip(new Tooltip(named.titleWithKeys()));
        context.state().document().subscribe(_ -> {
            MatchPaletteAction.Prominence prominence = context.plugins()
                    .call(() -> action.prominence(context), _ -> MatchPaletteAction.Prominence.PALETTE_ONLY);
            BasicWidgetFactory.show(button, prominence != MatchPaletteAction.Prominence.PALETTE_ONLY);
            button.getStyleClass().remove("accent");
            if (prominence == MatchPaletteAction.Prominence.ACCENT_BUTTON) {
                button.getStyleClass().add("accent");
            }
        });
        return button;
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
        banner.show(verdict);
    }
}
