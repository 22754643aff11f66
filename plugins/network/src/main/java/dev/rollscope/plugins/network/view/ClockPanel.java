package dev.rollscope.plugins.network.view;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.plugins.network.clock.Scene;
import dev.rollscope.plugins.network.clock.WallClock;
import dev.rollscope.ui.debug.PeerMenu;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.Latest;
import dev.rollscope.ui.widget.CanvasPane;
import dev.rollscope.ui.widget.Card;
import dev.rollscope.ui.widget.Export;
import dev.rollscope.ui.widget.Legend;
import dev.rollscope.ui.widget.Nodes;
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
final class ClockPanel {
    private static final String TICKS = "network.ticks";
    private static final double USUAL_TICKS = 18;
    private static final double FEWEST_TICKS = 0.25;
    private static final double MOST_TICKS = 240;
    private static final double ZOOM_PER_WHEEL_PIXEL = 1.006;

    private record Shown(Scene scene, int pass, Match match) {}

    private final NetworkState state;
    private final CanvasPane canvas;
    private final Label caption = Nodes.label("", "muted", "caption");
    private final Latest<Optional<Shown>> scenes;
    private final Card card;
    private Optional<Shown> shown = Optional.empty();
    private double ticks;

    ClockPanel(NetworkState state) {
        this.state = state;
        String saved = state.match.settings().getOrDefault(TICKS, "");
        ticks = Math.clamp(
                saved.matches("[0-9]{1,3}\\.[0-9]+") ? Double.parseDouble(saved) : USUAL_TICKS,
                FEWEST_TICKS,
                MOST_TICKS);
        canvas = new CanvasPane(
                state.context.palette(),
                pen -> chart().ifPresent(chart -> new ClockPainter(pen, chart).paint(shown.orElseThrow().pass)));
        canvas.setId("clock-chart");
        caption.setId("clock-caption");
        caption.setMinHeight(Region.USE_PREF_SIZE);
        scenes = new Latest<>(state.match.background(), next -> {
            shown = next;
            canvas.repaint();
            describeCursor();
        });
        MenuButton peer = PeerMenu.create(state.match, "clock-peer", "");
        // The legend gives way first.
        peer.setMinWidth(64);
        card = new Card(
                "clock",
                "Wall clock",
                new VBox(Nodes.growing(canvas), caption),
                Legend.of(state.context.palette(), 400, ClockPainter::keys),
                peer);
        Stream.<Observable>of(state.survey, state.match.cursor(), state.page)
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
                    .ifPresent(chart -> chart.runNear(event.getX(), event.getY())
                            .ifPresent(run -> state.match.goToPass(chart.scene().peer(), run.pass())));
        });
        Nodes.onMenu(
                canvas,
                () -> List.of(
                        Nodes.item("Save as PNG…", () -> Export.savePng(card, "wall-clock", state.match.background())),
                        Nodes.item(
                                "Copy these updates",
                                () -> Export.copyTable(shown.stream()
                                        .flatMap(each -> each.scene.updates().stream())
                                        .map(update -> List.of(
                                                Double.toString(update.time()),
                                                update.describe(),
                                                Figures.number(update.costMs())))))));
    }

    Card card() {
        return card;
    }

    private Optional<ClockChart> chart() {
        return shown.map(each -> new ClockChart(each.scene, each.match, canvas.getWidth(), canvas.getHeight()));
    }

    private void refresh() {
        Cursor cursor = state.match.cursor().get();
        double wanted = ticks;
        state.survey
                .get()
                .filter(_ -> state.page.get() == NetworkState.Page.PACKETS)
                .ifPresent(survey -> scenes.submit(() -> sceneAt(survey, cursor, wanted)));
    }

    /** While a log grows, the survey may be one reading behind the cursor. */
    private static Optional<Shown> sceneAt(Survey survey, Cursor cursor, double ticks) {
        Match match = survey.document.match();
        int peer = cursor.peerIndex();
        int passes =
                peer < match.peers().size() ? match.peers().get(peer).passes().size() : 0;
        if (passes == 0) {
            return Optional.empty();
        }
        WallClock clock = survey.clockOf(peer);
        int pass = Math.min(passes - 1, cursor.pass().orElseGet(() -> clock.reaching(cursor.frame())));
        return Optional.of(new Shown(clock.around(pass, ticks), pass, match));
    }

    private void describeCursor() {
        caption.setText(shown.flatMap(each -> each.scene.updates().stream()
                        .filter(update -> update.runs().getLast().pass() >= each.pass)
                        .findFirst()
                        .flatMap(update -> chart().map(chart -> chart.describe(update))))
                .orElse(state.survey.get().isPresent() ? "This log holds no pass." : ""));
    }
}
