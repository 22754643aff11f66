package dev.rollscope.plugins.match.map;

import dev.rollscope.plugins.match.entities.WorldPoint;
import dev.rollscope.plugins.match.scene.MapPlane;
import dev.rollscope.plugins.match.scene.PlayAreaBounds;
import dev.rollscope.plugins.match.viewmodel.MatchViewModel;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Chooses the camera: the user's own, else close on the picked incident, else on the whole field. */
final class MapCameraController {
    private static final double CLOSEST = 3;
    private static final double MOST_ZOOM = 500;

    private final MatchViewModel model;
    private Optional<MapCamera> byHand = Optional.empty();
    private List<WorldPoint> focus = List.of();
    private PlayAreaBounds standIn = PlayAreaBounds.of(List.of());

    MapCameraController(MatchViewModel model) {
        this.model = model;
    }

    /** Until the survey has found any places, those at the cursor stand in. */
    PlayAreaBounds playArea() {
        PlayAreaBounds surveyed = model.events().get().scan().playArea();
        if (surveyed.points().isEmpty() && standIn.points().isEmpty()) {
            standIn = PlayAreaBounds.of(model.entitiesAtCursor().stream()
                    .flatMap(entities -> entities.all().stream())
                    .flatMap(entity -> Stream.ofNullable(entity.position()))
                    .toList());
        }
        return surveyed.points().isEmpty() ? standIn : surveyed;
    }

    MapPlane plane() {
        return model.settings().plane().orElseGet(playArea()::widestPlane);
    }

    /** Flat games mostly count y down the screen, and 3D games up from the ground. Two engines are known to differ. */
    boolean upward() {
        String format = model.world().get().viewer().recording().format().name();
        return model.settings()
                .upward()
                .orElse(
                        plane() == MapPlane.XZ
                                ? !format.contains("Godot")
                                : !playArea().isFlat() || format.contains("Slippi"));
    }

    private MapCamera whole(double width, double height) {
        return MapCamera.fitting(plane(), upward(), playArea().low(), playArea().high(), width, height);
    }

    MapCamera camera(double width, double height) {
        MapCamera whole = whole(width, height);
        if (byHand.isPresent() && byHand.get().plane() == whole.plane()) {
            return whole.at(
                    byHand.get().centerX(), byHand.get().centerY(), byHand.get().scale());
        }
        if (focus.isEmpty()) {
            return whole;
        }
        PlayAreaBounds box = PlayAreaBounds.of(focus);
        MapCamera close = MapCamera.fitting(whole.plane(), whole.upward(), box.low(), box.high(), width, height);
        double scale = box.diagonal() == 0 ? Double.MAX_VALUE : close.scale() * 0.65;
        return close.at(close.centerX(), close.centerY(), Math.min(scale, whole.scale() * CLOSEST));
    }

    void setByUser(MapCamera camera) {
        double zoom = camera.scale() / whole(camera.width(), camera.height()).scale();
        if (zoom < MOST_ZOOM && zoom > 1 / MOST_ZOOM) {
            byHand = Optional.of(camera);
        }
    }

    void focusOn(List<WorldPoint> points) {
        focus = points;
        byHand = byHand.filter(_ -> points.isEmpty());
    }

    void reset() {
        focus = List.of();
        byHand = Optional.empty();
    }
}
