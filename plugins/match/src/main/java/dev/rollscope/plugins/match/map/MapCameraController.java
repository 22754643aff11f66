package dev.rollscope.plugins.match.map;

import dev.rollscope.plugins.match.entities.FrameEntities;
import dev.rollscope.plugins.match.entities.WorldPoint;
import dev.rollscope.plugins.match.scene.MapPlane;
import dev.rollscope.plugins.match.scene.PlayAreaBounds;
import dev.rollscope.plugins.match.viewmodel.MatchViewModel;
import java.util.List;
import java.util.Optional;

/** Chooses the camera: the user's own, else a close-up of the selected event, else the whole play area. */
final class MapCameraController {
    private static final double MAX_CLOSE_UP_ZOOM = 3;
    private static final double MAX_ZOOM = 500;

    private final MatchViewModel model;
    private Optional<MapCamera> byHand = Optional.empty();
    private List<WorldPoint> focus = List.of();
    private PlayAreaBounds standIn = PlayAreaBounds.of(List.of());

    MapCameraController(MatchViewModel model) {
        this.model = model;
    }

    /** Until the scan has found any positions, those at the cursor are used. */
    PlayAreaBounds playArea() {
        PlayAreaBounds scanned = model.scan().playArea();
        if (scanned.isEmpty() && standIn.isEmpty()) {
            standIn = PlayAreaBounds.of(
                    model.entitiesAtCursor().map(FrameEntities::positions).orElse(List.of()));
        }
        return scanned.isEmpty() ? standIn : scanned;
    }

    MapPlane plane() {
        return model.settings().plane().orElseGet(playArea()::widestPlane);
    }

    /** In most 2D games y points down, and in 3D games up. Godot's z and Slippi's y are the other way round. */
    boolean upward() {
        String format = model.world().get().viewer().recording().format().name();
        boolean usual =
                plane() == MapPlane.XZ ? !format.contains("Godot") : !playArea().isFlat() || format.contains("Slippi");
        return model.settings().upward().orElse(usual);
    }

    private MapCamera whole(double width, double height) {
        return MapCamera.fitting(plane(), upward(), playArea(), width, height);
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
        MapCamera close = MapCamera.fitting(whole.plane(), whole.upward(), box, width, height);
        double scale = box.diagonal() == 0 ? Double.MAX_VALUE : close.scale() * 0.65;
        return close.at(close.centerX(), close.centerY(), Math.min(scale, whole.scale() * MAX_CLOSE_UP_ZOOM));
    }

    void setByUser(MapCamera camera) {
        double zoom = camera.scale() / whole(camera.width(), camera.height()).scale();
        if (zoom < MAX_ZOOM && zoom > 1 / MAX_ZOOM) {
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
