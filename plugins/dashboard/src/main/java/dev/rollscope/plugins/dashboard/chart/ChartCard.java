package dev.rollscope.plugins.dashboard.chart;

import dev.rollscope.ui.View;
import dev.rollscope.ui.state.Background;
import dev.rollscope.ui.widget.CanvasPane;
import dev.rollscope.ui.widget.Card;
import dev.rollscope.ui.widget.Export;
import dev.rollscope.ui.widget.Grid;
import dev.rollscope.ui.widget.Nodes;
import java.util.List;
import java.util.Optional;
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
    private final Card card;
    private final CanvasPane canvas;
    private final ScrollPane scroll;
    private final Label explanation = Grid.placeholder("");
    private final Label caption = Nodes.label("", "muted", "small");
    private final Node save;
    private Optional<Chart> chart = Optional.empty();

    public ChartCard(View.Context context, String id, String title) {
        canvas = new CanvasPane(context.palette(), pen -> {
            // A saved picture has no card behind it.
            pen.fill(pen.palette().panel(), 0, 0, pen.width(), pen.height());
            chart.ifPresent(shown -> shown.paint(pen));
        });
        canvas.setId(id + "-chart");
        scroll = Nodes.scroller(canvas);
        scroll.setFitToHeight(true);
        scroll.setFocusTraversable(false);
        Background background = context.state().background();
        save = saveMenu(
                "save-" + id,
                () -> Export.savePng(canvas, id, background),
                () -> chart.ifPresent(shown -> Export.saveCsv(canvas, id, background, shown::table)));
        card = new Card(id, title, new StackPane(scroll, explanation), caption, save);
        canvas.setOnMouseMoved(event -> point(spotAt(event)));
        canvas.setOnMouseExited(_ -> point(Optional.empty()));
        canvas.setOnMouseClicked(
                event -> spotAt(event).flatMap(Chart.Spot::onClick).ifPresent(Runnable::run));
        explain("");
    }

    /** The button in a card's heading. */
    public static MenuButton saveMenu(String id, Runnable asPng, Runnable asCsv) {
        MenuButton menu = Nodes.rigid(Nodes.menu(id));
        menu.setText("Save");
        menu.getItems().addAll(Nodes.item("As PNG…", asPng), Nodes.item("As CSV…", asCsv));
        return menu;
    }

    public Card card() {
        return card;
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
        explanation.setText(Nodes.prose(sentence));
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
}
