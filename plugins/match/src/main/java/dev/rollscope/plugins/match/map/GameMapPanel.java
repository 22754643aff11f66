package dev.rollscope.plugins.match.map;

import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Format;
import dev.rollscope.plugins.match.scan.EventScanResult;
import dev.rollscope.plugins.match.scene.MapInterpolator;
import dev.rollscope.plugins.match.scene.MapPlane;
import dev.rollscope.plugins.match.scene.PeerWorldView;
import dev.rollscope.plugins.match.viewmodel.MatchPanelControls;
import dev.rollscope.plugins.match.viewmodel.MatchViewModel;
import dev.rollscope.plugins.match.viewmodel.MatchViewSettings;
import dev.rollscope.ui.chart.CanvasPane;
import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.widget.ButtonFactory;
import dev.rollscope.ui.widget.DenseTable;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.UiExporter;
import dev.rollscope.ui.widget.UiFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;
import org.kordamp.ikonli.feather.Feather;

/** The map with its choices, and what there is to say when the log cannot fill it. */
public final class GameMapPanel {
    private final MatchViewModel model;
    private final MapCameraController cameras;
    private final GameMapCanvas canvas;
    private final PositionAttributePicker picker;
    private final Label empty = DenseTable.placeholder("");
    private final Label remark = UiFactory.paragraph("", "muted", "caption");
    private final Label status = UiFactory.label("", "muted", "small");
    private final CanvasPane legend;

    public GameMapPanel(MatchViewModel model) {
        this.model = model;
        cameras = new MapCameraController(model);
        canvas = new GameMapCanvas(model, cameras);
        picker = new PositionAttributePicker(model);
        legend = new CanvasPane(model.context().palette(), this::paintLegend);
    }

    public PanelCard card() {
        empty.setId("map-empty");
        empty.setMouseTransparent(true);
        empty.setMaxWidth(460);
        remark.setId("map-remark");
        status.setId("map-status");
        legend.setPrefSize(240, 20);
        legend.setMaxHeight(20);
        StackPane stage = UiFactory.growing(new StackPane(canvas, empty));
        stage.setMinHeight(0);
        Button fit = ButtonFactory.bareIcon(
                "fit-map", Feather.CROSSHAIR, "Show the whole field  (double click)", canvas::showAll);
        PanelCard card = new PanelCard(
                "map",
                "Map",
                new VBox(picker, stage, remark),
                status,
                UiFactory.spacer(),
                legend,
                UiFactory.rigid(MatchPanelControls.menu("map-options", "View", this::options)),
                fit);
        Stream.of(model.interpolator(), model.events(), model.names())
                .forEach(trigger -> trigger.subscribe(_ -> show()));
        Stream.of(model.events(), model.names()).forEach(trigger -> trigger.subscribe(legend::repaint));
        UiFactory.onMenu(
                canvas,
                () -> List.of(UiFactory.item(
                        "Save the map as PNG…",
                        () -> UiExporter.savePng(card, "map", model.state().background()))));
        return card;
    }

    private void show() {
        PeerWorldView world = model.world().get();
        EventScanResult scan = model.events().get().scan();
        boolean hasStates = world.match().anyHolds(Feature.STATES);
        boolean unplaced =
                hasStates && scan.progress() > 0 && cameras.playArea().points().isEmpty();
        Format format = world.viewer().recording().format();
        if (!hasStates) {
            empty.setText("The map is drawn from states, and these logs hold none. "
                    + UiFactory.curlyQuotes(format.adviceFor(Feature.STATES)));
        } else if (unplaced) {
            empty.setText("No position was found under the usual names, such as x and y, pos or position."
                    + " Pick the attributes that hold one above, or log it in the state.");
        } else {
            empty.setText(
                    scan.progress() > 0 && model.entitiesAtCursor().isEmpty()
                            ? "No state is logged near this frame."
                            : "");
        }
        picker.needed().set(unplaced);
        boolean lacksGhosts = hasStates
                && !world.hasPredictedStates()
                && !world.viewer().rollbacks().all().isEmpty();
        String advice = UiFactory.curlyQuotes(format.adviceFor(Feature.PREDICTED_STATES));
        remark.setText("No ghosts. " + advice
                + (format.extensible() ? "" : " To see them, also write a Rollscope log with a state on every pass."));
        UiFactory.show(remark, lacksGhosts);
        status.setText(status());
    }

    /** Why what is drawn may not be quite what happened on this frame. */
    private String status() {
        MapInterpolator interpolator = model.interpolator().get();
        return interpolator
                .keyframeAt((double) interpolator.frame())
                .map(keyframe -> {
                    if (keyframe.frame() != interpolator.frame()) {
                        return "nearest state: frame " + keyframe.frame();
                    }
                    Peer source = keyframe.actual().source();
                    if (!source.name().equals(model.world().get().viewer().name())) {
                        return "from the log of " + model.names().get().ofPeer(source);
                    }
                    return keyframe.actual().settled() ? "" : "not confirmed";
                })
                .orElse("");
    }

    private void paintLegend(CanvasPen pen) {
        if (cameras.playArea().points().isEmpty()) {
            return;
        }
        Color muted = pen.palette().muted();
        GraphicsContext graphics = pen.graphics();
        pen.dot(muted, 6, 10, 5);
        pen.text("happened", UiFonts.SMALL, muted, 16, 10);
        PeerWorldView world = model.world().get();
        if (world.hasPredictedStates() && !world.viewer().rollbacks().all().isEmpty() && pen.width() > 130) {
            graphics.setStroke(muted);
            graphics.setLineDashes(2, 3.2);
            graphics.strokeOval(80.5, 5, 10, 10);
            graphics.setLineDashes();
            String words = "as " + model.names().get().viewer() + " saw it";
            pen.text(TextFitter.elideEnd(words, UiFonts.SMALL, pen.width() - 98), UiFonts.SMALL, muted, 96, 10);
        }
    }

    private List<MenuItem> options() {
        MatchViewSettings settings = model.settings();
        List<MenuItem> items = new ArrayList<>();
        if (!cameras.playArea().isFlat() || cameras.plane() != MapPlane.XY) {
            for (MapPlane plane : MapPlane.values()) {
                items.add(MatchPanelControls.check(
                        "Plane of " + plane.horizontalName() + " and " + plane.verticalName(),
                        cameras.plane() == plane,
                        () -> settings.choosePlane(plane)));
            }
            items.add(new SeparatorMenuItem());
        }
        boolean upward = cameras.upward();
        items.add(MatchPanelControls.check(
                cameras.plane().verticalName() + " points up", upward, () -> settings.chooseUpward(!upward)));
        items.add(new SeparatorMenuItem());
        items.add(
                UiFactory.item("Pick a position by hand…", () -> picker.asked().set(true)));
        settings.positions()
                .forEach(custom -> items.add(UiFactory.item(
                        "Forget the position " + custom.describe(),
                        () -> model.state()
                                .history()
                                .edit("forgetting the position", () -> settings.forgetPosition(custom)))));
        return items;
    }
}
