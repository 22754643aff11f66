package dev.rollscope.match.view;

import dev.rollscope.match.story.Explainer;
import dev.rollscope.match.story.Happening;
import dev.rollscope.match.story.Names;
import dev.rollscope.match.world.Figure;
import dev.rollscope.match.world.Plane;
import dev.rollscope.match.world.Point;
import dev.rollscope.match.world.Reel;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.widget.CanvasPane;
import dev.rollscope.ui.widget.Nodes;
import dev.rollscope.ui.widget.Pen;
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
final class MapCanvas extends StackPane {
    private static final double REACH = 14;
    private static final double ZOOM_PER_WHEEL_PIXEL = 1.005;
    private static final int MOST_DESCRIBED = 8;
    /** Whatever crosses this share of the field in one frame has jumped. */
    private static final double LONGEST_STEP = 0.15;

    private final Screening screening;
    private final Framing framing;
    private final CanvasPane ground;
    private final CanvasPane figures;
    private final Label hover = Nodes.label("", "hover-text");
    private List<Figure> shown = List.of();
    private Point2D dragged = Point2D.ZERO;
    private boolean focusPending;

    MapCanvas(Screening screening, Framing framing) {
        this.screening = screening;
        this.framing = framing;
        ground = new CanvasPane(screening.context().palette(), pen -> Ground.paint(pen, camera(), framing.footprint()));
        figures = new CanvasPane(screening.context().palette(), this::paintFigures);
        hover.setManaged(false);
        hover.setVisible(false);
        hover.setMouseTransparent(true);
        getChildren().addAll(ground, figures, hover);
        setId("map-canvas");
        setMinSize(0, 0);
        MatchState state = screening.state();
        Stream.<Observable>of(screening.listing(), screening.names())
                .forEach(trigger -> trigger.subscribe(this::repaint));
        Stream.<Observable>of(state.cursor(), state.selected()).forEach(trigger -> trigger.subscribe(figures::repaint));
        state.playback().progress().subscribe(_ -> figures.repaint());
        screening.reel().subscribe(_ -> takeReel());
        screening.incident().subscribe(incident -> {
            framing.focusOn(List.of());
            focusPending = incident.isPresent();
            repaint();
        });
        // The explanation comes last, by when the reel has usually come too.
        screening.explanation().subscribe(_ -> takeReel());
        installMouse();
    }

    private Camera camera() {
        return framing.camera(getWidth(), getHeight());
    }

    void repaint() {
        ground.repaint();
        figures.repaint();
    }

    private void takeReel() {
        Reel reel = screening.reel().get();
        screening
                .incident()
                .get()
                .filter(incident -> focusPending && reel.frame() == incident.frame())
                .ifPresent(incident -> {
                    focusPending = false;
                    List<Figure> then = reel.figuresAt((double) incident.frame(), 0);
                    framing.focusOn(incident.parties().stream()
                            .flatMap(who -> Figure.of(who, then).stream())
                            .flatMap(figure ->
                                    Stream.concat(Stream.of(figure.place()), Stream.ofNullable(figure.seen())))
                            .toList());
                    ground.repaint();
                });
        if (screening.listing().get().story().footprint().points().isEmpty()) {
            ground.repaint();
        }
        hover.setVisible(false);
        figures.repaint();
    }

    private void paintFigures(Pen pen) {
        MatchState state = screening.state();
        double time = state.cursor().get().frame() + state.playback().progress().get();
        shown = new Tableau(
                        screening,
                        pen,
                        camera(),
                        time,
                        LONGEST_STEP * framing.footprint().diagonal())
                .paint();
        if (!state.playback().playing().get()) {
            setAccessibleText(shown.reversed().stream()
                    .limit(MOST_DESCRIBED)
                    .map(figure -> String.join(", ", whereabouts(figure)))
                    .collect(Collectors.joining("; ")));
        }
    }

    private List<String> whereabouts(Figure figure) {
        Names names = screening.names().get();
        Point at = figure.place();
        Plane plane = framing.plane();
        List<String> lines = new ArrayList<>(List.of(
                names.of(figure.thing().who()),
                plane.acrossName() + " " + Happening.brief(new Value.Real(plane.across(at))) + " " + plane.alongName()
                        + " " + Happening.brief(new Value.Real(plane.along(at)))
                        + (isBetweenStates() ? " (estimated)" : "")));
        if (figure.real() == null) {
            lines.add("only " + names.viewer() + " saw it");
        } else if (figure.unseen()) {
            lines.add(names.viewer() + " did not see it yet");
        } else if (figure.error() > 0) {
            lines.add(names.viewer() + " saw it " + Explainer.distance(figure.error()) + " units away");
        }
        return lines;
    }

    private boolean isBetweenStates() {
        Reel reel = screening.reel().get();
        return reel.stillAt((double) reel.frame())
                .filter(still -> still.frame() != reel.frame())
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
                screening
                        .state()
                        .selected()
                        .set(figureAt(event)
                                .map(figure -> figure.thing().path())
                                .filter(path -> !path.steps().isEmpty()));
            }
        });
        setOnMouseMoved(this::hover);
        setOnMouseExited(_ -> hover.setVisible(false));
    }

    void showAll() {
        framing.reset();
        repaint();
    }

    private void steer(Camera camera) {
        framing.steer(camera);
        hover.setVisible(false);
        repaint();
    }

    private Optional<Figure> figureAt(MouseEvent event) {
        Camera camera = camera();
        ToDoubleFunction<Figure> pixels =
                figure -> Math.hypot(camera.x(figure.place()) - event.getX(), camera.y(figure.place()) - event.getY());
        return shown.stream()
                .min(Comparator.comparingDouble(pixels))
                .filter(figure -> pixels.applyAsDouble(figure) < REACH);
    }

    private void hover(MouseEvent event) {
        hover.setVisible(false);
        figureAt(event).ifPresent(figure -> {
            Struct fields = figure.thing().fields();
            Stream<String> attributes = fields.keys().stream()
                    .filter(key -> key.length() > 1 && !(fields.get(key) instanceof Struct))
                    .limit(MOST_DESCRIBED)
                    .map(key -> key + " " + Happening.brief(fields.get(key)));
            Nodes.showBeside(
                    hover,
                    Stream.concat(whereabouts(figure).stream(), attributes).collect(Collectors.joining("\n")),
                    event.getX(),
                    event.getY(),
                    getWidth(),
                    getHeight());
        });
    }
}
