package dev.rollscope.plugins.match.map;

import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.match.entities.WorldPoint;
import dev.rollscope.plugins.match.events.GameEvent;
import dev.rollscope.plugins.match.explain.EventExplainer;
import dev.rollscope.plugins.match.scene.EntityDisplayNames;
import dev.rollscope.plugins.match.scene.MapInterpolator;
import dev.rollscope.plugins.match.scene.MapInterpolator.Marker;
import dev.rollscope.plugins.match.scene.MapPlane;
import dev.rollscope.plugins.match.viewmodel.MatchViewModel;
import dev.rollscope.ui.chart.CanvasPane;
import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.widget.UiFactory;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.Observable;
import javafx.geometry.Point2D;
import javafx.scene.control.Label;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.StackPane;

/** The map, and the mouse on it: hover, select, drag and zoom. */
final class GameMapCanvas extends StackPane {
    private static final double REACH = 14;
    private static final double ZOOM_PER_WHEEL_PIXEL = 1.005;
    private static final int MOST_DESCRIBED = 8;
    /** Whatever crosses this share of the field in one frame has jumped. */
    private static final double LONGEST_STEP = 0.15;

    private final MatchViewModel model;
    private final MapCameraController cameras;
    private final CanvasPane ground;
    private final CanvasPane markers;
    private final Label hover = UiFactory.label("", "hover-text");
    private List<Marker> shown = List.of();
    private Point2D dragged = Point2D.ZERO;
    private boolean focusPending;

    GameMapCanvas(MatchViewModel model, MapCameraController cameras) {
        this.model = model;
        this.cameras = cameras;
        ground = new CanvasPane(
                model.context().palette(), pen -> MapBackgroundPainter.paint(pen, camera(), cameras.playArea()));
        markers = new CanvasPane(model.context().palette(), this::paintMarkers);
        hover.setManaged(false);
        hover.setVisible(false);
        hover.setMouseTransparent(true);
        getChildren().addAll(ground, markers, hover);
        setId("map-canvas");
        setMinSize(0, 0);
        MatchState state = model.state();
        Stream.<Observable>of(model.events(), model.names()).forEach(trigger -> trigger.subscribe(this::repaint));
        Stream.<Observable>of(state.cursor(), state.selected()).forEach(trigger -> trigger.subscribe(markers::repaint));
        state.playback().progress().subscribe(_ -> markers.repaint());
        model.interpolator().subscribe(_ -> showKeyframes());
        model.selection().subscribe(incident -> {
            cameras.focusOn(List.of());
            focusPending = incident.isPresent();
            repaint();
        });
        // The explanation comes last, by when the reel has usually come too.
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
        model.selection()
                .get()
                .filter(incident -> focusPending && interpolator.frame() == incident.frame())
                .ifPresent(incident -> {
                    focusPending = false;
                    List<Marker> then = interpolator.markersAt((double) incident.frame(), 0);
                    cameras.focusOn(incident.participants().stream()
                            .flatMap(identity -> Marker.of(identity, then).stream())
                            .flatMap(marker ->
                                    Stream.concat(Stream.of(marker.position()), Stream.ofNullable(marker.seen())))
                            .toList());
                    ground.repaint();
                });
        if (model.events().get().scan().playArea().points().isEmpty()) {
            ground.repaint();
        }
        hover.setVisible(false);
        markers.repaint();
    }

    private void paintMarkers(CanvasPen pen) {
        MatchState state = model.state();
        double time = state.cursor().get().frame() + state.playback().progress().get();
        shown = new MapEntityPainter(
                        model,
                        pen,
                        camera(),
                        time,
                        LONGEST_STEP * cameras.playArea().diagonal())
                .paint();
        if (!state.playback().playing().get()) {
            setAccessibleText(shown.reversed().stream()
                    .limit(MOST_DESCRIBED)
                    .map(marker -> String.join(", ", describePosition(marker)))
                    .collect(Collectors.joining("; ")));
        }
    }

    private List<String> describePosition(Marker marker) {
        EntityDisplayNames names = model.names().get();
        WorldPoint at = marker.position();
        MapPlane plane = cameras.plane();
        List<String> lines = new ArrayList<>(List.of(
                names.of(marker.entity().identity()),
                plane.horizontalName() + " " + GameEvent.brief(new Value.Real(plane.horizontal(at))) + " "
                        + plane.verticalName()
                        + " " + GameEvent.brief(new Value.Real(plane.vertical(at)))
                        + (isBetweenStates() ? " (estimated)" : "")));
        if (marker.actual() == null) {
            lines.add("only " + names.viewer() + " saw it");
        } else if (marker.unseen()) {
            lines.add(names.viewer() + " did not see it yet");
        } else if (marker.error() > 0) {
            lines.add(names.viewer() + " saw it " + EventExplainer.distance(marker.error()) + " units away");
        }
        return lines;
    }

    private boolean isBetweenStates() {
        MapInterpolator interpolator = model.interpolator().get();
        return interpolator
                .keyframeAt((double) interpolator.frame())
                .filter(keyframe -> keyframe.frame() != interpolator.frame())
                .isPresent();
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
                model.state()
                        .selected()
                        .set(markerAt(event)
                                .map(marker -> marker.entity().path())
                                .filter(path -> !path.steps().isEmpty()));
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
        return shown.stream()
                .min(Comparator.comparingDouble(pixels))
                .filter(marker -> pixels.applyAsDouble(marker) < REACH);
    }

    private void hover(MouseEvent event) {
        hover.setVisible(false);
        markerAt(event).ifPresent(marker -> {
            StructValue fields = marker.entity().fields();
            Stream<String> attributes = fields.keys().stream()
                    .filter(key -> key.length() > 1 && !(fields.get(key) instanceof StructValue))
                    .limit(MOST_DESCRIBED)
                    .map(key -> key + " " + GameEvent.brief(fields.get(key)));
            UiFactory.showBeside(
                    hover,
                    Stream.concat(describePosition(marker).stream(), attributes).collect(Collectors.joining("\n")),
                    event.getX(),
                    event.getY(),
                    getWidth(),
                    getHeight());
        });
    }
}
