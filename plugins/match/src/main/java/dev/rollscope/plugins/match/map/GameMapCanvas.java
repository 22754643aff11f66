package dev.rollscope.plugins.match.map;

import static java.util.Comparator.comparingDouble;

import dev.rollscope.analysis.trace.AxisTickScale;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.match.entities.WorldPoint;
import dev.rollscope.plugins.match.events.EventOrCorrection;
import dev.rollscope.plugins.match.events.GameEvent;
import dev.rollscope.plugins.match.explain.EventExplainer;
import dev.rollscope.plugins.match.scene.EntityDisplayNames;
import dev.rollscope.plugins.match.scene.MapInterpolator;
import dev.rollscope.plugins.match.scene.MapInterpolator.Marker;
import dev.rollscope.plugins.match.scene.MapPlane;
import dev.rollscope.plugins.match.scene.PlayAreaBounds;
import dev.rollscope.plugins.match.viewmodel.MatchViewModel;
import dev.rollscope.ui.chart.CanvasPane;
import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Point2D;
import javafx.scene.control.Label;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.StackPane;
import javafx.scene.paint.Color;
import javafx.scene.text.TextAlignment;

/** Paints the map and handles the mouse on it: hover, select, drag and zoom. */
final class GameMapCanvas extends StackPane {
    private static final double REACH = 14;
    private static final double ZOOM_PER_WHEEL_PIXEL = 1.005;
    private static final int MAX_DESCRIBED = 8;
    /** An entity that crosses this share of the play area in one frame has teleported, and is not interpolated. */
    private static final double LONGEST_STEP = 0.15;

    private final MatchViewModel model;
    private final MapCameraController cameras;
    private final CanvasPane ground;
    private final CanvasPane markers;
    private final Label hover = BasicWidgetFactory.label("", "hover-text");
    private List<Marker> shown = List.of();
    private Point2D dragged = Point2D.ZERO;
    private boolean focusPending;

    GameMapCanvas(MatchViewModel model, MapCameraController cameras, ObservableValue<ColorPalette> palette) {
        this.model = model;
        this.cameras = cameras;
        ground = new CanvasPane(palette, pen -> MapBackgroundPainter.paint(pen, camera(), cameras.playArea()));
        markers = new CanvasPane(palette, this::paintMarkers);
        hover.setManaged(false);
        hover.setVisible(false);
        hover.setMouseTransparent(true);
        getChildren().addAll(ground, markers, hover);
        setId("map-canvas");
        setMinSize(0, 0);
        MatchState state = model.state();
        MatchViewModel.onChange(this::repaint, model.events(), model.names());
        var progress = state.playback().progress();
        MatchViewModel.onChange(markers::repaint, state.cursor(), state.selected(), progress);
        state.settings().subscribe(this::repaint);
        model.interpolator().subscribe(_ -> showKeyframes());
        model.selection().subscribe(incident -> {
            cameras.focusOn(List.of());
            focusPending = incident.isPresent();
            repaint();
        });
        // Selecting on the cursor's own frame loads no new keyframes, but it does bring an explanation.
        model.explanation().subscribe(_ -> showKeyframes());
        installMouse();
    }

    private MapCamera camera() {
        return cameras.camera(getWidth(), getHeight());
    }

    void repaint() {
        ground.repaint();
        markers.repaint();
    }

    private void showKeyframes() {
        MapInterpolator interpolator = model.interpolator().get();
        EventOrCorrection selected = model.selection().get().orElse(null);
        if (focusPending && selected != null && interpolator.frame() == selected.frame()) {
            focusPending = false;
            List<Marker> then = interpolator.markersAt((double) selected.frame(), 0);
            cameras.focusOn(Marker.of(selected.participants(), then).stream()
                    .flatMap(marker -> Stream.concat(Stream.of(marker.position()), Stream.ofNullable(marker.seen())))
                    .toList());
            ground.repaint();
        } else if (model.scan().playArea().isEmpty()) {
            ground.repaint();
        }
        hover.setVisible(false);
        markers.repaint();
    }

    private void paintMarkers(CanvasPen pen) {
        MatchState state = model.state();
        double time = model.frame() + state.playback().progress().get();
        double longestStep = LONGEST_STEP * cameras.playArea().diagonal();
        shown = new MapEntityPainter(model, pen, camera(), time, longestStep).paint();
        if (!state.playback().playing().get()) {
            setAccessibleText(shown.reversed().stream()
                    .limit(MAX_DESCRIBED)
                    .map(marker -> String.join(", ", describePosition(marker)))
                    .collect(Collectors.joining("; ")));
        }
    }

    private List<String> describePosition(Marker marker) {
        EntityDisplayNames names = model.names().get();
        WorldPoint at = marker.position();
        MapPlane plane = cameras.plane();
        String position = plane.horizontalName() + " " + GameEvent.brief(new Value.Real(plane.horizontal(at))) + " "
                + plane.verticalName() + " " + GameEvent.brief(new Value.Real(plane.vertical(at)));
        boolean estimated = model.interpolator().get().isBetweenKeyframes();
        List<String> lines =
                new ArrayList<>(List.of(names.of(marker.identity()), position + (estimated ? " (estimated)" : "")));
        if (marker.actual() == null) {
            lines.add("only " + names.viewer() + " saw it");
        } else if (marker.unseen()) {
            lines.add(names.viewer() + " did not see it yet");
        } else if (marker.error() > 0) {
            lines.add(names.viewer() + " saw it " + EventExplainer.distance(marker.error()) + " units away");
        }
        return lines;
    }

    private void installMouse() {
        setOnMousePressed(event -> {
            requestFocus();
            dragged = new Point2D(event.getX(), event.getY());
        });
        setOnMouseDragged(event -> {
            if (event.isPrimaryButtonDown()) {
                steer(camera().dragged(event.getX() - dragged.getX(), event.getY() - dragged.getY()));
                dragged = new Point2D(event.getX(), event.getY());
            }
        });
        setOnScroll(event ->
                steer(camera().zoomed(Math.pow(ZOOM_PER_WHEEL_PIXEL, event.getDeltaY()), event.getX(), event.getY())));
        setOnZoom(event -> steer(camera().zoomed(event.getZoomFactor(), event.getX(), event.getY())));
        setOnMouseClicked(event -> {
            if (event.getClickCount() == 2) {
                showAll();
            } else if (event.isStillSincePress() && event.getButton() == MouseButton.PRIMARY) {
                var path = markerAt(event).map(marker -> marker.entity().path());
                var named = path.filter(entity -> !entity.steps().isEmpty());
                model.state().selected().set(named);
            }
        });
        setOnMouseMoved(this::hover);
        setOnMouseExited(_ -> hover.setVisible(false));
    }

    void showAll() {
        cameras.reset();
        repaint();
    }

    private void steer(MapCamera camera) {
        cameras.setByUser(camera);
        hover.setVisible(false);
        repaint();
    }

    private Optional<Marker> markerAt(MouseEvent event) {
        MapCamera camera = camera();
        ToDoubleFunction<Marker> pixels = marker ->
                Math.hypot(camera.x(marker.position()) - event.getX(), camera.y(marker.position()) - event.getY());
        return shown.stream().min(comparingDouble(pixels)).filter(marker -> pixels.applyAsDouble(marker) < REACH);
    }

    private void hover(MouseEvent event) {
        hover.setVisible(false);
        markerAt(event).ifPresent(marker -> {
            StructValue fields = marker.entity().fields();
            Stream<String> attributes = fields.keys().stream()
                    .filter(key -> key.length() > 1 && !(fields.get(key) instanceof StructValue))
                    .limit(MAX_DESCRIBED)
                    .map(key -> key + " " + GameEvent.brief(fields.get(key)));
            String text =
                    Stream.concat(describePosition(marker).stream(), attributes).collect(Collectors.joining("\n"));
            BasicWidgetFactory.showBeside(hover, text, event.getX(), event.getY(), getWidth(), getHeight());
        });
    }

    /** Paints the map's background: a grid, a heat map of all positions in the match, and the scale. */
    private static final class MapBackgroundPainter {
        private static final int CELL = 5;
        private static final double GRID_PIXELS = 44;

        static void paint(CanvasPen pen, MapCamera camera, PlayAreaBounds playArea) {
            ColorPalette palette = pen.palette();
            pen.fill(palette.inset(), 0, 0, pen.width(), pen.height());
            if (playArea.isEmpty()) {
                return;
            }
            double step = AxisTickScale.step(GRID_PIXELS / camera.scale());
            double pitch = step * camera.scale();
            Color line = palette.inset().interpolate(palette.line(), 0.45);
            double firstX = camera.xOf(Math.ceil(camera.worldX(0) / step) * step);
            double firstY = camera.yOf(Math.ceil(camera.worldY(0) / step) * step) % pitch;
            for (int index = 0; index < pen.width() / pitch; index++) {
                pen.fill(line, firstX + index * pitch, 0, 1, pen.height());
            }
            for (int index = 0; index < pen.height() / pitch + 1; index++) {
                pen.fill(line, 0, firstY + index * pitch, pen.width(), 1);
            }
            paintHeatMap(pen, camera, playArea);
            double y = pen.height() - 12;
            pen.fill(palette.muted(), 12, y, pitch, 1);
            pen.fill(palette.muted(), 12, y - 3, 1, 4);
            pen.fill(palette.muted(), 11 + pitch, y - 3, 1, 4);
            pen.text(EventExplainer.distance(step) + " units", UiFonts.SMALL, palette.muted(), 18 + pitch, y - 1);
            String axes = camera.plane().horizontalName() + " →   "
                    + camera.plane().verticalName() + (camera.upward() ? " ↑" : " ↓");
            pen.text(axes, UiFonts.SMALL, palette.muted(), pen.width() - 10, y - 1, TextAlignment.RIGHT);
        }

        /** A log has no level geometry, but the positions that entities have had trace its paths and floors. */
        private static void paintHeatMap(CanvasPen pen, MapCamera camera, PlayAreaBounds playArea) {
            int columns = (int) pen.width() / CELL + 1;
            int[] visits = new int[columns * ((int) pen.height() / CELL + 1)];
            for (WorldPoint point : playArea.points()) {
                if (camera.shows(point)) {
                    visits[(int) camera.y(point) / CELL * columns + (int) camera.x(point) / CELL]++;
                }
            }
            double most = Math.max(8, Arrays.stream(visits).max().orElse(0));
            for (int cell = 0; cell < visits.length; cell++) {
                if (visits[cell] > 0) {
                    double heat = Math.log1p(visits[cell]) / Math.log1p(most);
                    Color color =
                            pen.palette().inset().interpolate(pen.palette().muted(), 0.04 + 0.36 * heat);
                    int row = cell / columns;
                    pen.fill(color, cell % columns * CELL + 1.0, row * CELL + 1.0, CELL - 2, CELL - 2);
                }
            }
        }
    }
}
