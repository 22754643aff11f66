package dev.rollscope.plugins.match.map;

import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Format;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.plugins.match.entities.CustomPositionPaths;
import dev.rollscope.plugins.match.entities.FrameEntities;
import dev.rollscope.plugins.match.events.GameEvent;
import dev.rollscope.plugins.match.scene.MapInterpolator;
import dev.rollscope.plugins.match.scene.MapPlane;
import dev.rollscope.plugins.match.scene.MatchAsSeenByPeer;
import dev.rollscope.plugins.match.viewmodel.MatchPanelWidgets;
import dev.rollscope.plugins.match.viewmodel.MatchViewModel;
import dev.rollscope.plugins.match.viewmodel.MatchViewSettings;
import dev.rollscope.ui.chart.CanvasPane;
import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.ButtonFactory;
import dev.rollscope.ui.widget.CompactTableViewFactory;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.ScreenContentExporter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;
import org.kordamp.ikonli.feather.Feather;

/** The map with its menu and legend, and the advice that is shown when the log lacks what it needs. */
public final class GameMapPanel {
    private final MatchViewModel model;
    private final MapCameraController cameras;
    private final GameMapCanvas canvas;
    private final PositionAttributePicker picker;
    private final Label empty = CompactTableViewFactory.placeholder("");
    private final Label remark = BasicWidgetFactory.paragraph("", "muted", "caption");
    private final Label status = BasicWidgetFactory.label("", "muted", "small");
    private final CanvasPane legend;

    public GameMapPanel(MatchViewModel model, ObservableValue<ColorPalette> palette) {
        this.model = model;
        cameras = new MapCameraController(model);
        canvas = new GameMapCanvas(model, cameras, palette);
        picker = new PositionAttributePicker(model);
        legend = new CanvasPane(palette, this::paintLegend);
    }

    public PanelCard card() {
        empty.setId("map-empty");
        empty.setMouseTransparent(true);
        empty.setMaxWidth(460);
        remark.setId("map-remark");
        status.setId("map-status");
        legend.setPrefSize(240, 20);
        legend.setMaxHeight(20);
        StackPane stage = BasicWidgetFactory.growing(new StackPane(canvas, empty));
        stage.setMinHeight(0);
        Button fit = ButtonFactory.bareIcon(
                "fit-map", Feather.CROSSHAIR, "Show the whole map  (double click)", canvas::showAll);
        Node menu = BasicWidgetFactory.rigid(MatchPanelWidgets.menu("map-options", "View", this::options));
        Node body = new VBox(picker, stage, remark);
        PanelCard card = new PanelCard("map", "Map", body, status, BasicWidgetFactory.spacer(), legend, menu, fit);
        MatchViewModel.onChange(this::show, model.interpolator(), model.events(), model.names());
        MatchViewModel.onChange(legend::repaint, model.events(), model.names());
        Runnable save =
                () -> ScreenContentExporter.savePng(card, "map", model.state().background());
        BasicWidgetFactory.onMenu(canvas, () -> List.of(BasicWidgetFactory.item("Save the map as PNG…", save)));
        return card;
    }

    private void show() {
        MatchAsSeenByPeer world = model.world().get();
        boolean started = model.scan().progress() > 0;
        boolean hasStates = world.match().anyHolds(Feature.STATES);
        boolean unplaced = hasStates && started && cameras.playArea().isEmpty();
        Format format = world.viewer().recording().format();
        if (!hasStates) {
            empty.setText("The map is drawn from states, and these logs hold none. "
                    + BasicWidgetFactory.curlyQuotes(format.adviceFor(Feature.STATES)));
        } else if (unplaced) {
            empty.setText("No position was found under the usual names, such as x and y, pos or position."
                    + " Pick the attributes that hold one above, or log it in the state.");
        } else {
            empty.setText(started && model.entitiesAtCursor().isEmpty() ? "No state is logged near this frame." : "");
        }
        picker.needed.set(unplaced);
        boolean lacksPredictions =
                hasStates && !world.hasPredictedStates() && !world.rollbacks().isEmpty();
        String advice = BasicWidgetFactory.curlyQuotes(format.adviceFor(Feature.PREDICTED_STATES));
        remark.setText("No predicted positions. " + advice
                + (format.extensible() ? "" : " To see them, also write a Rollscope log with a state on every pass."));
        BasicWidgetFactory.show(remark, lacksPredictions);
        MapInterpolator interpolator = model.interpolator().get();
        status.setText(
                interpolator.keyframeAt(interpolator.frame()).map(this::caveat).orElse(""));
    }

    /** Why the map may not show exactly what happened on this frame. */
    private String caveat(MapInterpolator.Keyframe keyframe) {
        if (model.interpolator().get().isBetweenKeyframes()) {
            return "nearest state: frame " + keyframe.frame();
        }
        Peer source = keyframe.actual().source();
        if (!source.name().equals(model.world().get().viewer().name())) {
            return "from the log of " + model.names().get().ofPeer(source);
        }
        return keyframe.actual().settled() ? "" : "not confirmed";
    }

    private void paintLegend(CanvasPen pen) {
        if (cameras.playArea().isEmpty()) {
            return;
        }
        Color muted = pen.palette().muted();
        GraphicsContext graphics = pen.graphics();
        pen.dot(muted, 6, 10, 5);
        pen.text("happened", UiFonts.SMALL, muted, 16, 10);
        MatchAsSeenByPeer world = model.world().get();
        if (world.hasPredictedStates() && !world.rollbacks().isEmpty() && pen.width() > 130) {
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
                String title = "Plane of " + plane.horizontalName() + " and " + plane.verticalName();
                items.add(MatchPanelWidgets.check(title, cameras.plane() == plane, () -> settings.choosePlane(plane)));
            }
            items.add(new SeparatorMenuItem());
        }
        boolean upward = cameras.upward();
        items.add(MatchPanelWidgets.check(
                cameras.plane().verticalName() + " points up", upward, () -> settings.chooseUpward(!upward)));
        items.add(new SeparatorMenuItem());
        items.add(BasicWidgetFactory.item("Pick a position by hand…", () -> picker.asked.set(true)));
        for (var custom : settings.positions()) {
            items.add(BasicWidgetFactory.item(
                    "Forget the position " + custom.describe(),
                    () -> model.edit("forgetting the position", each -> each.forgetPosition(custom))));
        }
        return items;
    }

    /** Lets the user choose the attributes that hold a position. It is shown on request, or if none was found. */
    private static final class PositionAttributePicker extends HBox {
        private static final List<String> AXES = List.of("x", "y", "z");

        private final MatchViewModel model;
        private final BooleanProperty needed = new SimpleBooleanProperty();
        private final BooleanProperty asked = new SimpleBooleanProperty();
        private final Map<String, AttributePath> picked = new TreeMap<>();
        private final Map<String, MenuButton> menus = new TreeMap<>();
        private final Button save = BasicWidgetFactory.styled(ButtonFactory.slimButton("Save", this::save), "accent");

        PositionAttributePicker(MatchViewModel model) {
            super(8);
            this.model = model;
            setId("position-picker");
            getStyleClass().add("picker");
            setAlignment(Pos.CENTER_LEFT);
            setMinHeight(USE_PREF_SIZE);
            AXES.forEach(axis -> menus.put(axis, MatchPanelWidgets.menu("pick-" + axis, "", () -> offers(axis))));
            Button cancel = ButtonFactory.slimButton("Cancel", this::close);
            needed.subscribe(must -> BasicWidgetFactory.show(cancel, !must));
            save.setId("save-position");

            getChildren().add(BasicWidgetFactory.rigid(BasicWidgetFactory.label("A position is", "muted")));
            getChildren().addAll(menus.values());
            getChildren().addAll(BasicWidgetFactory.spacer(), cancel, save);
            visibleProperty().bind(needed.or(asked));
            managedProperty().bind(visibleProperty());
            show();
        }

        private void save() {
            CustomPositionPaths position = new CustomPositionPaths(List.copyOf(picked.values()));
            model.edit("picking the position", settings -> settings.addPosition(position));
            close();
        }

        private void close() {
            picked.clear();
            asked.set(false);
            show();
        }

        private void show() {
            menus.forEach((axis, menu) -> menu.setText(axis + ": "
                    + (picked.containsKey(axis) ? picked.get(axis) : axis.equals("z") ? "none" : "choose")));
            save.setDisable(!picked.containsKey("x") || !picked.containsKey("y"));
        }

        /** The numeric attributes of the entities at the cursor, each with an example value. */
        private List<MenuItem> offers(String axis) {
            var numbers = model.entitiesAtCursor().map(FrameEntities::numbers).orElse(Map.of());
            List<MenuItem> items = new ArrayList<>();
            items.add(BasicWidgetFactory.item("none", () -> {
                picked.remove(axis);
                show();
            }));
            numbers.forEach((path, example) ->
                    items.add(BasicWidgetFactory.item(path + " = " + GameEvent.brief(example), () -> {
                        picked.put(axis, path);
                        show();
                    })));
            return items;
        }
    }
}
