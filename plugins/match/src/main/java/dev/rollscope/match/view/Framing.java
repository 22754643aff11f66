package dev.rollscope.match.view;

import dev.rollscope.match.world.Footprint;
import dev.rollscope.match.world.Plane;
import dev.rollscope.match.world.Point;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Chooses the camera: the user's own, else close on the picked incident, else on the whole field. */
final class Framing {
    private static final double CLOSEST = 3;
    private static final double MOST_ZOOM = 500;

    private final Screening screening;
    private Optional<Camera> byHand = Optional.empty();
    private List<Point> focus = List.of();
    private Footprint standIn = Footprint.of(List.of());

    Framing(Screening screening) {
        this.screening = screening;
    }

    /** Until the survey has found any places, those at the cursor stand in. */
    Footprint footprint() {
        Footprint surveyed = screening.listing().get().story().footprint();
        if (surveyed.points().isEmpty() && standIn.points().isEmpty()) {
            standIn = Footprint.of(screening.snapshot().stream()
                    .flatMap(snapshot -> snapshot.things().stream())
                    .flatMap(thing -> Stream.ofNullable(thing.at()))
                    .toList());
        }
        return surveyed.points().isEmpty() ? standIn : surveyed;
    }

    Plane plane() {
        return screening.choices().plane().orElseGet(footprint()::widestPlane);
    }

    /** Flat games mostly count y down the screen, and 3D games up from the ground. Two engines are known to differ. */
    boolean upward() {
        String format = screening.world().get().viewer().recording().format().name();
        return screening
                .choices()
                .upward()
                .orElse(
                        plane() == Plane.XZ
                                ? !format.contains("Godot")
                                : !footprint().isFlat() || format.contains("Slippi"));
    }

    private Camera whole(double width, double height) {
        return Camera.fitting(plane(), upward(), footprint().low(), footprint().high(), width, height);
    }

    Camera camera(double width, double height) {
        Camera whole = whole(width, height);
        if (byHand.isPresent() && byHand.get().plane() == whole.plane()) {
            return whole.at(
                    byHand.get().across(), byHand.get().along(), byHand.get().scale());
        }
        if (focus.isEmpty()) {
            return whole;
        }
        Footprint box = Footprint.of(focus);
        Camera close = Camera.fitting(whole.plane(), whole.upward(), box.low(), box.high(), width, height);
        double scale = box.diagonal() == 0 ? Double.MAX_VALUE : close.scale() * 0.65;
        return close.at(close.across(), close.along(), Math.min(scale, whole.scale() * CLOSEST));
    }

    void steer(Camera camera) {
        double zoom = camera.scale() / whole(camera.width(), camera.height()).scale();
        if (zoom < MOST_ZOOM && zoom > 1 / MOST_ZOOM) {
            byHand = Optional.of(camera);
        }
    }

    void focusOn(List<Point> points) {
        focus = points;
        byHand = byHand.filter(_ -> points.isEmpty());
    }

    void reset() {
        focus = List.of();
        byHand = Optional.empty();
    }
}
