package dev.rollscope.ui.chart;

import dev.rollscope.model.PluginApi;
import dev.rollscope.ui.theme.ColorPalette;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.layout.Region;

/** A canvas that fills its space and is painted at most once a pulse, and only when something changed. */
@PluginApi
public final class CanvasPane extends Region {
    private final Surface surface;

    public CanvasPane(ObservableValue<ColorPalette> palette, Consumer<CanvasPen> painter) {
        surface = new Surface(palette, painter);
        getChildren().add(surface);
        setMinSize(0, 0);
        setPrefSize(100, 100);
        layoutBoundsProperty().subscribe(bounds -> surface.resize(bounds.getWidth(), bounds.getHeight()));
        palette.subscribe(this::repaint);
    }

    public void repaint() {
        surface.requestLayout();
    }

    /** Paints during layout. It is unmanaged, so that a repaint does not lay out its parents too. */
    private static final class Surface extends Region {
        private final Canvas canvas = new Canvas();
        private final ObservableValue<ColorPalette> palette;
        private final Consumer<CanvasPen> painter;

        Surface(ObservableValue<ColorPalette> palette, Consumer<CanvasPen> painter) {
            this.palette = palette;
            this.painter = painter;
            setManaged(false);
            canvas.setManaged(false);
            getChildren().add(canvas);
        }

        @Override
        protected void layoutChildren() {
            canvas.setWidth(getWidth());
            canvas.setHeight(getHeight());
            GraphicsContext graphics = canvas.getGraphicsContext2D();
            graphics.clearRect(0, 0, getWidth(), getHeight());
            painter.accept(new CanvasPen(graphics, palette.getValue(), getWidth(), getHeight()));
        }
    }
}
