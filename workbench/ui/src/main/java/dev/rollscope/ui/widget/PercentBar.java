package dev.rollscope.ui.widget;

import dev.rollscope.model.PluginApi;
import javafx.scene.layout.Region;

/** A bar for a share from 0 to 1, with an optional confidence interval beneath it. */
@PluginApi
public final class PercentBar extends Region {
    private final Region range = BasicWidgetFactory.styled(new Region(), "meter-range");
    private final Region bar = BasicWidgetFactory.styled(new Region(), "meter-bar");
    private double value;
    private double low;
    private double high;

    public PercentBar(double preferredWidth) {
        getChildren().addAll(range, bar);
        setPrefSize(preferredWidth, CompactTableViewFactory.ROW_HEIGHT - 2);
        setMinWidth(0);
    }

    /** {@code color} is a CSS colour or variable. */
    public void show(double share, String color) {
        value = share;
        bar.setStyle("-fx-background-color: " + color);
        requestLayout();
    }

    public void showRange(double from, double to) {
        low = from;
        high = to;
        requestLayout();
    }

    @Override
    protected void layoutChildren() {
        double width = getWidth();
        double middle = Math.rint(getHeight() / 2);
        bar.resizeRelocate(0, middle - 3, value > 0 && width > 0 ? Math.max(2, Math.rint(value * width)) : 0, 6);
        range.resizeRelocate(Math.rint(low * width), middle + 4, Math.rint((high - low) * width), 2);
    }
}
