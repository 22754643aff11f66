package dev.rollscope.ui.widget;

import dev.rollscope.ui.theme.Fonts;
import dev.rollscope.ui.theme.Palette;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;

/** A row of signs with their names, for a card's header. Those that do not fit are left out. */
public final class Legend {
    private Legend() {}

    /** {@code keys} gives, for each name, what paints its sign from some x on and around a y of 10. */
    public static Node of(
            ObservableValue<Palette> palette, double width, Function<Pen, Map<String, DoubleConsumer>> keys) {
        CanvasPane legend = new CanvasPane(palette, pen -> paint(pen, keys.apply(pen)));
        legend.setPrefSize(width, 20);
        legend.setMaxHeight(20);
        return legend;
    }

    private static void paint(Pen pen, Map<String, DoubleConsumer> keys) {
        double x = 0;
        for (Map.Entry<String, DoubleConsumer> key : keys.entrySet()) {
            double width = 14 + TextFit.width(key.getKey(), Fonts.SMALL);
            if (x + width > pen.width()) {
                return;
            }
            key.getValue().accept(x);
            pen.text(key.getKey(), Fonts.SMALL, pen.palette().muted(), x + 14, 10);
            x += width + 13;
        }
    }
}
