package dev.rollscope.plugins.triage.view;

import dev.rollscope.ui.widget.Grid;
import dev.rollscope.ui.widget.Nodes;
import javafx.scene.layout.Region;

/** A bar from 0 to 1, and beneath it a range in which the true value likely lies. */
final class Meter extends Region {
    private final Region range = Nodes.styled(new Region(), "meter-range");
    private final Region bar = Nodes.styled(new Region(), "meter-bar");
    private double value;
    private double low;
    private double high;

    Meter() {
        getChildren().addAll(range, bar);
        setPrefSize(10_000, Grid.ROW_HEIGHT - 2);
        setMinWidth(0);
    }

    void show(double value, double low, double high) {
        this.value = value;
        this.low = low;
        this.high = high;
        requestLayout();
    }

    @Override
    protected void layoutChildren() {
        double width = Math.max(0, getWidth() - 8);
        double middle = Math.rint(getHeight() / 2);
        bar.resizeRelocate(0, middle - 4, value == 0 ? 0 : Math.max(2, Math.rint(value * width)), 7);
        range.resizeRelocate(Math.rint(low * width), middle + 4, Math.rint((high - low) * width), 2);
    }
}
