package dev.rollscope.plugins.network.view.packets;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.plugins.network.clock.PeerWallClock;
import dev.rollscope.plugins.network.clock.WallClockWindow;
import dev.rollscope.plugins.network.view.model.NetworkAnalysis;
import dev.rollscope.plugins.network.view.model.NetworkNumberFormat;
import dev.rollscope.plugins.network.view.model.NetworkViewModel;
import dev.rollscope.ui.chart.CanvasPane;
import dev.rollscope.ui.chart.ChartLegend;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.LatestTaskRunner;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.PeerPickerMenu;
import dev.rollscope.ui.widget.UiExporter;
import dev.rollscope.ui.widget.UiFactory;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.Observable;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** The wall clock of the cursor's peer, around the cursor's pass. */
public final class WallClockPanel {
    private static final String TICKS = "network.ticks";
    private static final double USUAL_TICKS = 18;
    private static final double FEWEST_TICKS = 0.25;
    private static final double MOST_TICKS = 240;
    private static final double ZOOM_PER_WHEEL_PIXEL = 1.006;

    private record Shown(WallClockWindow scene, int pass, Match match) {}

    private final NetworkViewModel state;
    private final CanvasPane canvas;
    private final Label caption = UiFactory.label("", "muted", "caption");
    private final LatestTaskRunner<Optional<Shown>> scenes;
    private final PanelCard card;
    private Optional<Shown> shown = Optional.empty();
    private double ticks;

    public WallClockPanel(NetworkViewModel state) {
        this.state = state;
        String saved = state.match.settings().getOrDefault(TICKS, "");
        ticks = Math.clamp(
                saved.matches("[0-9]{1,3}\\.[0-9]+") ? Double.parseDouble(saved) : USUAL_TICKS,
                FEWEST_TICKS,
                MOST_TICKS);
        canvas = new CanvasPane(
                state.context.palette(),
                pen -> chart().ifPresent(chart -> new WallClockPainter(pen, chart).paint(shown.orElseThrow().pass)));
        canvas.setId("clock-chart");
        caption.setId("clock-caption");
        caption.setMinHeight(Region.USE_PREF_SIZE);
        scenes = new LatestTaskRunner<>(state.match.background(), next -> {
            shown = next;
            canvas.repaint();
            describeCursor();
        });
        MenuButton peer = PeerPickerMenu.create(state.match, "clock-peer", "");
        // The legend gives way first.
        peer.setMinWidth(64);
        card = new PanelCard(
                "clock",
                "Wall clock",
                new VBox(UiFactory.growing(canvas), caption),
                ChartLegend.of(state.context.palette(), 400, WallClockPainter::keys),
                peer);
        Stream.<Observable>of(state.analysis, state.match.cursor(), state.page)
                .forEach(trigger -> trigger.subscribe(this::refresh));
        canvas.setOnScroll(event -> {
            ticks = Math.clamp(ticks * Math.pow(ZOOM_PER_WHEEL_PIXEL, -event.getDeltaY()), FEWEST_TICKS, MOST_TICKS);
            state.match.settings().put(TICKS, Double.toString(ticks));
            refresh();
        });
        canvas.setOnMouseMoved(event -> chart().flatMap(chart -> chart.describe(event.getX(), event.getY()))
                .ifPresentOrElse(caption::setText, this::describeCursor));
        canvas.setOnMouseExited(_ -> describeCursor());
        canvas.setOnMousePressed(event -> {
            canvas.requestFocus();
            chart().filter(chart -> event.getButton() == MouseButton.PRIMARY
                            && chart.match().equals(state.match.document().get().match()))
                    .ifPresent(chart -> chart.passNear(event.getX(), event.getY())
                            .ifPresent(timedPass ->
                                    state.match.goToPass(chart.scene().peer(), timedPass.pass())));
        });
        UiFactory.onMenu(
                canvas,
                () -> List.of(
                        UiFactory.item(
                                "Save as PNG…", () -> UiExporter.savePng(card, "wall-clock", state.match.background())),
                        UiFactory.item(
                                "Copy these updates",
                                () -> UiExporter.copyTable(shown.stream()
                                        .flatMap(each -> each.scene.updates().stream())
                                        .map(update -> List.of(
                                                Double.toString(update.time()),
                                                update.describe(),
                                                NetworkNumberFormat.number(update.costMs())))))));
    }

    public PanelCard card() {
        return card;
    }

    private Optional<WallClockLayout> chart() {
        return shown.map(each -> new WallClockLayout(each.scene, each.match, canvas.getWidth(), canvas.getHeight()));
    }

    private void refresh() {
        Cursor cursor = state.match.cursor().get();
        double wanted = ticks;
        state.analysis
                .get()
                .filter(_ -> state.page.get() == NetworkViewModel.Page.PACKETS)
                .ifPresent(analysis -> scenes.submit(() -> sceneAt(analysis, cursor, wanted)));
    }

    /** While a log grows, the survey may be one reading behind the cursor. */
    private static Optional<Shown> sceneAt(NetworkAnalysis analysis, Cursor cursor, double ticks) {
        Match match = analysis.document.match();
        int peer = cursor.peerIndex();
        int passes =
                peer < match.peers().size() ? match.peers().get(peer).passes().size() : 0;
        if (passes == 0) {
            return Optional.empty();
        }
        PeerWallClock clock = analysis.clockOf(peer);
        int pass = Math.min(passes - 1, cursor.pass().orElseGet(() -> clock.firstPassOf(cursor.frame())));
        return Optional.of(new Shown(clock.around(pass, ticks), pass, match));
    }

    private void describeCursor() {
        caption.setText(shown.flatMap(each -> each.scene.updates().stream()
                        .filter(update -> update.passes().getLast().pass() >= each.pass)
                        .findFirst()
                        .flatMap(update -> chart().map(chart -> chart.describe(update))))
                .orElse(state.analysis.get().isPresent() ? "This log holds no pass." : ""));
    }
}
