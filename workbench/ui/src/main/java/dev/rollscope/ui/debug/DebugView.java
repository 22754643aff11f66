package dev.rollscope.ui.debug;

import dev.rollscope.ui.View;
import dev.rollscope.ui.widget.DenseTable;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.UiFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.VBox;

/** The developer's perspective: the verdict above two rows of {@link DebugPanel}s. */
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
        SplitPane rows = UiFactory.splitColumn(
                List.of(row(DebugPanel.Row.UPPER, context), row(DebugPanel.Row.LOWER, context)), 0.575);
        return UiFactory.styled(new VBox(6, VerdictBanner.create(context), UiFactory.growing(rows)), "perspective");
    }

    private static SplitPane row(DebugPanel.Row row, Context context) {
        // Asking for the placement while loading leaves out a panel that throws there.
        List<DebugPanel> panels = context
                .plugins()
                .load(
                        DebugPanel.class,
                        panel -> panel.getClass().getName() + panel.placement().row())
                .stream()
                .filter(panel -> panel.placement().row() == row)
                .sorted(Comparator.comparingInt(panel -> panel.placement().rank()))
                .toList();
        SplitPane split = new SplitPane();
        List<DebugPanel> shown = new ArrayList<>();
        context.state().document().subscribe(document -> {
            for (DebugPanel panel : panels) {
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

    private static PanelCard create(DebugPanel panel, Context context) {
        String name = panel.getClass().getName();
        return context.plugins()
                .call(
                        () -> panel.create(context),
                        thrown -> new PanelCard(
                                "failed-panel", "Failed", DenseTable.placeholder(name + " failed: " + thrown)));
    }

    private static double[] dividers(List<DebugPanel> panels) {
        double[] edges =
                panels.stream().mapToDouble(panel -> panel.placement().width()).toArray();
        Arrays.parallelPrefix(edges, Double::sum);
        return Arrays.stream(edges, 0, edges.length - 1)
                .map(edge -> edge / edges[edges.length - 1])
                .toArray();
    }
}
