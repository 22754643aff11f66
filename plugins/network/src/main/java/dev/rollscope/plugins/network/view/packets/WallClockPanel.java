package dev.rollscope.plugins.network.view.packets;

import static dev.rollscope.ui.widget.BasicWidgetFactory.growing;
import static dev.rollscope.ui.widget.BasicWidgetFactory.item;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.text.CsvFormatter;
import dev.rollscope.plugins.network.clock.PeerWallClockSpan;
import dev.rollscope.plugins.network.clock.WallClockSpanExtractor;
import dev.rollscope.plugins.network.view.model.NetworkAnalysis;
import dev.rollscope.plugins.network.view.model.NetworkViewModel;
import dev.rollscope.ui.View;
import dev.rollscope.ui.chart.CanvasPane;
import dev.rollscope.ui.chart.ChartLegend;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.LatestTaskRunner;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.ScreenContentExporter;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.Observable;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Shows what the cursor's peer did around the cursor, along that peer's own clock. */
final class WallClockPanel {
    private static final String ZOOM_SETTING = "network.ticks";
    private static final double ZOOM_PER_WHEEL_PIXEL = 1.006;

    // How much time is shown, in frames.
    private static final double DEFAULT_FRAMES = 18;
    private static final double MIN_FRAMES = 0.25;
    private static final double MAX_FRAMES = 240;

    private record Shown(PeerWallClockSpan window, int pass, Match match) {}

    private final NetworkViewModel model;
    private final CanvasPane canvas;
    private final Label caption = BasicWidgetFactory.label("", "muted", "caption");
    private final LatestTaskRunner<Optional<Shown>> loader;
    final PanelCard card;
    private Optional<Shown> shown = Optional.empty();
    private double frames;

    WallClockPanel(View.Context context, NetworkViewModel model) {
        this.model = model;
        MatchState state = model.match;
        String saved = state.settings().getOrDefault(ZOOM_SETTING, "");
        setFrames(saved.matches("[0-9]{1,3}\\.[0-9]+") ? Double.parseDouble(saved) : DEFAULT_FRAMES);
        canvas = new CanvasPane(
                context.palette(),
                pen -> chart().ifPresent(chart -> new WallClockPainter(pen, chart).paint(shown.orElseThrow().pass)));
        canvas.setId("clock-chart");
        caption.setId("clock-caption");
        caption.setMinHeight(Region.USE_PREF_SIZE);
        loader = new LatestTaskRunner<>(state.background(), next -> {
            shown = next;
            canvas.repaint();
            describeCursor();
        });
        MenuButton peer = BasicWidgetFactory.peerPicker(state, "clock-peer", "");
        // In a narrow card, the legend shrinks and the menu does not.
        peer.setMinWidth(64);
        Node legend = ChartLegend.of(context.palette(), 400, WallClockPainter::legend);
        card = new PanelCard("clock", "Wall clock", new VBox(growing(canvas), caption), legend, peer);

        Stream.<Observable>of(model.analysis, state.cursor(), model.page)
                .forEach(trigger -> trigger.subscribe(this::refresh));
        canvas.setOnScroll(event -> {
            setFrames(frames * Math.pow(ZOOM_PER_WHEEL_PIXEL, -event.getDeltaY()));
            state.settings().put(ZOOM_SETTING, Double.toString(frames));
            refresh();
        });
        canvas.setOnMouseMoved(event -> chart().flatMap(chart -> chart.describe(event.getX(), event.getY()))
                .ifPresentOrElse(caption::setText, this::describeCursor));
        canvas.setOnMouseExited(_ -> describeCursor());
        canvas.setOnMousePressed(event -> {
            canvas.requestFocus();
            chart().filter(chart -> event.getButton() == MouseButton.PRIMARY)
                    .filter(chart -> chart.match.equals(state.document().get().match()))
                    .ifPresent(chart -> chart.passNear(event.getX(), event.getY())
                            .ifPresent(near -> state.goToPass(chart.window.peer(), near.pass())));
        });
        Runnable save = () -> ScreenContentExporter.savePng(card, "wall-clock", state.background());
        Runnable copy = () -> ScreenContentExporter.copyTable(table());
        BasicWidgetFactory.onMenu(canvas, () -> List.of(item("Save as PNG…", save), item("Copy these updates", copy)));
    }

    private void setFrames(double wanted) {
        frames = Math.clamp(wanted, MIN_FRAMES, MAX_FRAMES);
    }

    private Stream<List<String>> table() {
        return shown.stream()
                .flatMap(each -> each.window.updates().stream())
                .map(update -> List.of(
                        Double.toString(update.time()), update.describe(), CsvFormatter.number(update.costMs())));
    }

    private Optional<WallClockLayout> chart() {
        return shown.map(each -> new WallClockLayout(each.window, each.match, canvas.getWidth(), canvas.getHeight()));
    }

    private void refresh() {
        Cursor cursor = model.match.cursor().get();
        double length = frames;
        if (model.page.get() == NetworkViewModel.Page.PACKETS) {
            model.analysis.get().ifPresent(analysis -> loader.submit(() -> around(analysis, cursor, length)));
        }
    }

    /** While a log grows, the analysis may not have the cursor's peer or pass yet. */
    private static Optional<Shown> around(NetworkAnalysis analysis, Cursor cursor, double frames) {
        Match match = analysis.document.match();
        int peer = cursor.peerIndex();
        int passes =
                peer < match.peers().size() ? match.peers().get(peer).passes().size() : 0;
        if (passes == 0) {
            return Optional.empty();
        }
        WallClockSpanExtractor clock = analysis.clockOf(peer);
        int pass = Math.min(passes - 1, cursor.pass().orElseGet(() -> clock.firstPassOf(cursor.frame())));
        return Optional.of(new Shown(clock.around(pass, frames), pass, match));
    }

    private void describeCursor() {
        caption.setText(shown.flatMap(each -> each.window.updates().stream()
                        .filter(update -> update.passes().getLast().pass() >= each.pass)
                        .findFirst())
                .flatMap(update -> chart().map(chart -> chart.describe(update)))
                .orElse(model.analysis.get().isPresent() ? "This log has no simulated frames." : ""));
    }
}
