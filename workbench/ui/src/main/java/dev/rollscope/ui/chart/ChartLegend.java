package dev.rollscope.ui.chart;

import dev.rollscope.model.PluginApi;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.theme.UiFonts;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;

/** A row of symbols with their names, for a card's header. Those that do not fit are left out. */
@PluginApi
public final class ChartLegend {
    private ChartLegend() {}

    /**
     * {@code keys} maps each name to a painter of its symbol, which is given the left edge. The row's middle is at y =
     * 10.
     */
    public static Node of(
            ObservableValue<ColorPalette> palette,
            double width,
            Function<CanvasPen, Map<String, DoubleConsumer>> keys) {
        CanvasPane legend = new CanvasPane(palette, pen -> paint(pen, keys.apply(pen)));
        legend.setPrefSize(width, 20);
        legend.setMaxHeight(20);
        return legend;
    }

    private static void paint(CanvasPen pen, Map<String, DoubleConsumer> keys) {
        double x = 0;
        for (Map.Entry<String, DoubleConsumer> key : keys.entrySet()) {
            double width = 14 + TextFitter.width(key.getKey(), UiFonts.SMALL);
            if (x + width > pen.width()) {
                return;
            }
            key.getValue().accept(x);
            pen.text(key.getKey(), UiFonts.SMALL, pen.palette().muted(), x + 14, 10);
            x += width + 13;
        }
    }
}
