package dev.rollscope.plugins.dashboard.chart;

import dev.rollscope.ui.View;
import dev.rollscope.ui.chart.CanvasPane;
import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.state.Background;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.CompactTableViewFactory;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.ScreenContentExporter;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.StackPane;

/** A card around a chart, which can be saved as PNG or CSV. */
public final class ChartCard {
    public final PanelCard card;
    private final CanvasPane canvas;
    private final ScrollPane scroll;
    private final Label explanation = CompactTableViewFactory.placeholder("");
    private final Label caption = BasicWidgetFactory.label("", "muted", "small");
    private final Node save;
    private Optional<Chart> chart = Optional.empty();

    public ChartCard(View.Context context, String id, String title) {
        canvas = new CanvasPane(context.palette(), pen -> {
            // A saved PNG does not include the card's background.
            pen.fill(pen.palette().panel(), 0, 0, pen.width(), pen.height());
            chart.ifPresent(shown -> shown.paint(pen));
        });
        canvas.setId(id + "-chart");
        scroll = BasicWidgetFactory.scroller(canvas);
        scroll.setFitToHeight(true);
        scroll.setFocusTraversable(false);
        Background background = context.state().background();
        Runnable saveCsv =
                () -> chart.ifPresent(shown -> ScreenContentExporter.saveCsv(canvas, id, background, shown::table));
        save = saveMenu("save-" + id, () -> ScreenContentExporter.savePng(canvas, id, background), saveCsv);
        card = new PanelCard(id, title, new StackPane(scroll, explanation), caption, save);
        canvas.setOnMouseMoved(event -> point(spotAt(event)));
        canvas.setOnMouseExited(_ -> point(Optional.empty()));
        canvas.setOnMouseClicked(
                event -> spotAt(event).flatMap(Chart.Spot::onClick).ifPresent(Runnable::run));
        explain("");
    }

    /** The Save button for a card's header. */
    public static MenuButton saveMenu(String id, Runnable asPng, Runnable asCsv) {
        MenuButton menu = BasicWidgetFactory.rigid(BasicWidgetFactory.menu(id));
        menu.setText("Save");
        menu.getItems().addAll(BasicWidgetFactory.item("As PNG…", asPng), BasicWidgetFactory.item("As CSV…", asCsv));
        return menu;
    }

    public void show(Chart next) {
        chart = Optional.of(next);
        canvas.setMinHeight(next.minHeight());
        canvas.repaint();
        arrange();
    }

    /** Says why there is no chart. */
    public void explain(String sentence) {
        chart = Optional.empty();
        explanation.setText(BasicWidgetFactory.curlyQuotes(sentence));
        arrange();
    }

    private void arrange() {
        List.of(scroll, save).forEach(node -> node.setVisible(chart.isPresent()));
        explanation.setVisible(chart.isEmpty());
        point(Optional.empty());
    }

    private Optional<Chart.Spot> spotAt(MouseEvent event) {
        return chart.flatMap(shown -> shown.spotAt(new Point2D(event.getX(), event.getY()), canvas.getLayoutBounds()));
    }

    private void point(Optional<Chart.Spot> spot) {
        caption.setText(
                spot.map(Chart.Spot::text).or(() -> chart.map(Chart::caption)).orElse(""));
        canvas.setCursor(spot.flatMap(Chart.Spot::onClick).isPresent() ? Cursor.HAND : null);
    }

    /** An immutable chart that a card can show. */
    public interface Chart {
        /** The card scrolls if it has less room than this. */
        double minHeight();

        void paint(CanvasPen pen);

        /** The chart's numbers for a CSV file, starting with the headings. It is called off the JavaFX thread. */
        Stream<List<String>> table();

        /** The text in the card's header while the pointer is not on a spot. */
        String caption();

        /** The part of the chart under the pointer, if it has something to say or can be clicked. */
        default Optional<Spot> spotAt(Point2D point, Bounds size) {
            return Optional.empty();
        }

        record Spot(String text, Optional<Runnable> onClick) {}
    }
}
