package dev.rollscope.ui.debug.panels.statediff;

import dev.rollscope.analysis.statediff.StateDiffRow.CellText;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.CompactTableViewFactory;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;

/** A value with its differing end marked. If it does not fit, the start that all sides share is cut first. */
final class HighlightedValueCell extends Region {
    /** How much of the shared start is kept before the mark, for orientation. */
    private static final int LEAD_IN = 2;

    private final Label same = BasicWidgetFactory.label("", "code");
    private final Label marked = BasicWidgetFactory.label("", "code", "marked");
    private CellText cell = new CellText("", false, 0, false);

    HighlightedValueCell() {
        getChildren().addAll(same, marked);
        setPrefSize(10_000, CompactTableViewFactory.ROW_HEIGHT - 2);
        setMinWidth(0);
    }

    void show(CellText cell) {
        this.cell = cell;
        requestLayout();
    }

    @Override
    protected void layoutChildren() {
        int room = (int) (getWidth() / TextFitter.width("0", UiFonts.CODE));
        String text = cell.text();
        int excess = text.length() - room;
        int dropped = excess <= 0 ? 0 : Math.min(excess + 1, cell.shared() - LEAD_IN);
        String shortened = dropped > 1 ? "…" + text.substring(dropped) : text;
        String whole = TextFitter.elideEnd(shortened, UiFonts.CODE, getWidth());
        int markLength = cell.marked() ? text.length() - cell.shared() : 0;
        int split = Math.min(shortened.length() - markLength, whole.length());
        same.setText(whole.substring(0, split));
        marked.setText(whole.substring(split));
        double boundary = TextFitter.width(same.getText(), UiFonts.CODE);
        same.resizeRelocate(0, 0, boundary + 8, getHeight());
        marked.resizeRelocate(boundary, 0, getWidth() - boundary + 8, getHeight());
    }
}
