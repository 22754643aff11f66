package dev.rollscope.ui.debug.panels.statediff;

import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.widget.DenseTable;
import dev.rollscope.ui.widget.UiFactory;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;

/** A value whose end is marked. Where it does not fit, what all sides share is cut first, so the difference stays. */
final class HighlightedValueCell extends Region {
    /** How much of the shared start is kept before the mark, for orientation. */
    private static final int LEAD_IN = 2;

    private final Label same = UiFactory.label("", "code");
    private final Label marked = UiFactory.label("", "code", "marked");
    private DiffRow.Cell cell = DiffRow.Cell.plain("");
    private int shared;

    HighlightedValueCell() {
        getChildren().addAll(same, marked);
        setPrefSize(10_000, DenseTable.ROW_HEIGHT - 2);
        setMinWidth(0);
    }

    /** {@code shared} is the number of characters with which all of the row's values start. */
    void show(DiffRow.Cell cell, int shared) {
        this.cell = cell;
        this.shared = cell.source() == null ? 0 : Math.min(shared, cell.same().length());
        requestLayout();
    }

    @Override
    protected void layoutChildren() {
        int room = (int) (getWidth() / TextFitter.width("0", UiFonts.CODE));
        int excess = cell.text().length() - room;
        int dropped = excess <= 0 ? 0 : Math.min(excess + 1, shared - LEAD_IN);
        String start = dropped > 1 ? "…" + cell.same().substring(dropped) : cell.same();
        String whole = TextFitter.elideEnd(start + cell.marked(), UiFonts.CODE, getWidth());
        int split = Math.min(start.length(), whole.length());
        same.setText(whole.substring(0, split));
        marked.setText(whole.substring(split));
        double boundary = TextFitter.width(same.getText(), UiFonts.CODE);
        same.resizeRelocate(0, 0, boundary + 8, getHeight());
        marked.resizeRelocate(boundary, 0, getWidth() - boundary + 8, getHeight());
    }
}
