package dev.rollscope.plugins.match.map;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.match.entities.EntityIdentity;
import dev.rollscope.plugins.match.entities.GameEntity;
import dev.rollscope.plugins.match.entities.WorldPoint;
import dev.rollscope.plugins.match.events.EventOrCorrection;
import dev.rollscope.plugins.match.events.TrackedGameEvent;
import dev.rollscope.plugins.match.scene.EntityDisplayNames;
import dev.rollscope.plugins.match.scene.MapInterpolator.Marker;
import dev.rollscope.plugins.match.viewmodel.MatchViewModel;
import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.theme.UiFonts;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;

/** Paints one instant on the map: trails, entities, their ghosts (predicted positions), recent events and names. */
final class MapEntityPainter {
    private static final double AVATAR = 8;
    private static final double OTHER = 4;
    /** A ghost within this many pixels of its entity is not drawn, since it would only blur it. */
    private static final double MIN_OFFSET = 1.5;

    private static final int FEW = 14;
    private static final int MANY = 600;
    private static final double FLASH_SECONDS = 0.45;
    private static final int MAX_FLASHES = 8;

    private final MatchViewModel model;
    private final CanvasPen pen;
    private final GraphicsContext graphics;
    private final ColorPalette palette;
    private final MapCamera camera;
    private final double time;
    private final double longestStep;
    private final List<Marker> markers;
    private final MapLabelPlacer labels;
    private final Map<String, Color> colors = new HashMap<>();
    private final Set<Marker> involved = Collections.newSetFromMap(new IdentityHashMap<>());

    MapEntityPainter(MatchViewModel model, CanvasPen pen, MapCamera camera, double time, double longestStep) {
        this.model = model;
        this.pen = pen;
        this.camera = camera;
        this.time = time;
        this.longestStep = longestStep;
        graphics = pen.graphics();
        palette = pen.palette();
        labels = new MapLabelPlacer(pen);
        markers = model.interpolator().get().markersAt(time, longestStep);
        model.selection().get().ifPresent(selected -> involved.addAll(Marker.of(selected.participants(), markers)));
    }

    List<Marker> paint() {
        List<Marker> shown = markers.stream()
                .filter(marker -> camera.shows(marker.position()))
                .sorted(Comparator.comparing(Marker::isAvatar))
                .toList();
        shown.stream()
                .filter(marker -> marker.identity().player() != null || markers.size() <= 4 * FEW)
                .limit(MANY)
                .forEach(this::paintTrail);
        shown.stream().filter(this::hasGhost).limit(MANY).forEach(this::paintGhost);
        shown.stream().filter(marker -> marker.actual() != null).forEach(this::paintEntity);
        markers.stream()
                .filter(marker -> marker.isAvatar() && !camera.shows(marker.position()))
                .forEach(this::paintPointer);
        shown.reversed().stream().filter(this::isProminent).forEach(this::paintName);
        paintEvents();
        involved.forEach(this::paintGhostCaption);
        if (shown.size() <= FEW) {
            shown.stream().filter(marker -> !isProminent(marker)).forEach(this::paintName);
        }
        return shown;
    }

    private boolean hasGhost(Marker marker) {
        return marker.actual() == null || marker.error() * camera.scale() >= MIN_OFFSET;
    }

    private boolean isSelected(Marker marker) {
        var selected = model.state().selected().get();
        return selected.isPresent() && selected.get().startsWith(marker.entity().path());
    }

    private boolean isProminent(Marker marker) {
        EntityIdentity identity = marker.identity();
        Map<String, String> given = model.names().get().given();
        return identity.avatar()
                || involved.contains(marker)
                || isSelected(marker)
                || (!given.isEmpty() && given.containsKey(EntityDisplayNames.keyOf(identity)));
    }

    private Color colorOf(Marker marker) {
        String player = marker.identity().player();
        if (player != null) {
            return colors.computeIfAbsent(player, _ -> palette.peer(model.colorOf(player)));
        }
        return palette.muted().interpolate(palette.text(), 0.25);
    }

    private static double radiusOf(Marker marker) {
        return marker.isAvatar() ? AVATAR : OTHER;
    }

    private void paintTrail(Marker marker) {
        List<WorldPoint> trail = model.interpolator().get().trail(marker.entity(), time, longestStep);
        WorldPoint from = marker.position();
        graphics.setLineWidth(marker.isAvatar() ? 2.5 : 1.2);
        for (int index = 0; index < trail.size() && marker.actual() != null; index++) {
            WorldPoint to = trail.get(index);
            if (!to.equals(from)) {
                graphics.setStroke(palette.inset().interpolate(colorOf(marker), 0.5 - 0.45 * index / trail.size()));
                graphics.strokeLine(camera.x(from), camera.y(from), camera.x(to), camera.y(to));
            }
            from = to;
        }
    }

    private void paintGhost(Marker marker) {
        WorldPoint seen = requireNonNull(marker.seen());
        WorldPoint real = marker.position();
        // The cost of a dashed line grows with its length, so one that runs far off the map is shortened.
        double pixels = Math.hypot(camera.x(seen) - camera.x(real), camera.y(seen) - camera.y(real));
        WorldPoint end = real.toward(seen, Math.min(1, (pen.width() + pen.height()) / Math.max(1, pixels)));
        double x = camera.x(end);
        double y = camera.y(end);
        double radius = radiusOf(marker) + 1;
        graphics.setStroke(colorOf(marker));
        graphics.setLineWidth(1.2);
        graphics.setLineDashes(2, 3.2);
        graphics.strokeLine(camera.x(real), camera.y(real), x, y);
        pen.dot(palette.inset().interpolate(colorOf(marker), 0.2), x, y, radius);
        graphics.strokeOval(x - radius, y - radius, 2 * radius, 2 * radius);
        graphics.setLineDashes();
        if (isProminent(marker)) {
            labels.keepClear(x, y, radius);
            labels.keepClear((x + camera.x(real)) / 2, (y + camera.y(real)) / 2, OTHER);
        }
    }

    private void paintEntity(Marker marker) {
        GameEntity entity = marker.entity();
        double x = camera.x(marker.position());
        double y = camera.y(marker.position());
        double radius = radiusOf(marker);
        Color color = entity.isDead() ? palette.inset().interpolate(colorOf(marker), 0.35) : colorOf(marker);
        if (entity.identity().avatar()) {
            pen.dot(palette.inset().interpolate(color, 0.22), x, y, radius + 4);
            pen.dot(color, x, y, radius);
        } else if (markers.size() > MANY) {
            pen.fill(color, x - 1, y - 1, 3, 3);
        } else {
            paintShape(entity, color, x, y);
        }
        double health = entity.healthShare();
        if (health > 0 && health < 1) {
            pen.fill(palette.line(), x - radius - 2, y + radius + 5, 2 * radius + 4, 2);
            pen.fill(color, x - radius - 2, y + radius + 5, (2 * radius + 4) * health, 2);
        }
        if (isSelected(marker)) {
            ring(palette.text(), x, y, radius + 5);
        }
        if (isProminent(marker) || markers.size() <= 4 * FEW) {
            labels.keepClear(x, y, entity.identity().avatar() ? radius + 2 : radius);
        }
    }

    /** A player's entities are dots. The others get a shape by kind and team. */
    private void paintShape(GameEntity entity, Color color, double x, double y) {
        int team = entity.fields().get("team") instanceof Value.Int(long number) ? Long.hashCode(number) : 0;
        int shape = entity.identity().player() != null
                ? -1
                : Math.floorMod(entity.identity().kind().length() + team, 3);
        switch (shape) {
            case 0 -> pen.fill(color, x - 3.5, y - 3.5, 7, 7);
            case 1 -> pen.triangle(color, x, y - 5, -Math.PI / 2, 10);
            case 2 -> pen.diamond(color, x, y, 5);
            default -> pen.dot(color, x, y, OTHER - 0.5);
        }
    }

    /** An arrow at the edge, toward a player who is off the map. */
    private void paintPointer(Marker marker) {
        double x = camera.x(marker.position());
        double y = camera.y(marker.position());
        double edgeX = Math.clamp(x, 3, Math.max(3, pen.width() - 3));
        double edgeY = Math.clamp(y, 3, Math.max(3, pen.height() - 3));
        pen.triangle(colorOf(marker), edgeX, edgeY, Math.atan2(y - pen.height() / 2, x - pen.width() / 2), 11);
    }

    private void paintName(Marker marker) {
        EntityIdentity identity = marker.identity();
        var font = identity.avatar() ? UiFonts.STRONG : UiFonts.SMALL;
        Color color = identity.avatar() ? colorOf(marker) : isProminent(marker) ? palette.text() : palette.muted();
        String name = model.names().get().of(identity);
        labels.add(name, font, color, camera.x(marker.position()), camera.y(marker.position()), radiusOf(marker) + 5);
    }

    private void paintGhostCaption(Marker marker) {
        WorldPoint seen = marker.seen();
        if (seen != null && hasGhost(marker)) {
            String words = "as " + model.names().get().viewer() + " saw";
            labels.add(words, UiFonts.SMALL, colorOf(marker), camera.x(seen), camera.y(seen), radiusOf(marker) + 5);
        }
    }

    /** While an event is selected, only that one is drawn. */
    private void paintEvents() {
        double frames = FLASH_SECONDS * model.tickRate();
        Optional<EventOrCorrection> incident = model.selection().get();
        long first = (long) Math.ceil(time - frames);
        TrackedGameEvent.between(model.events().get().all(), first, (long) Math.floor(time)).reversed().stream()
                .filter(tracked ->
                        incident.map(tracked::equals).orElse(tracked.outcome().showsOnMap()))
                .limit(MAX_FLASHES)
                .forEach(tracked -> paintEvent(tracked, (time - tracked.frame()) / frames));
    }

    private void paintEvent(TrackedGameEvent tracked, double age) {
        boolean undone = tracked.outcome().isUndone();
        List<WorldPoint> positions = Marker.of(tracked.participants(), markers).stream()
                .map(marker -> undone ? requireNonNullElse(marker.seen(), marker.position()) : marker.position())
                .toList();
        if (positions.isEmpty() || !camera.shows(positions.getLast())) {
            return;
        }
        double x = camera.x(positions.getLast());
        double y = camera.y(positions.getLast());
        Color tone = tracked.isCancelled() ? palette.bad() : undone ? palette.warning() : palette.text();
        Color color = palette.inset().interpolate(tone, (undone ? 1 : 0.7) * (1 - 0.7 * age));
        ring(color, x, y, AVATAR + 6 + 10 * age);
        labels.add(tracked.event().title(), undone ? UiFonts.STRONG : UiFonts.SMALL, color, x, y, AVATAR + 8)
                .filter(_ -> tracked.isCancelled())
                .ifPresent(
                        box -> pen.fill(color, box.getMinX(), box.getMinY() + box.getHeight() / 2, box.getWidth(), 1));
    }

    private void ring(Color color, double x, double y, double radius) {
        graphics.setStroke(color);
        graphics.setLineWidth(1.3);
        graphics.strokeOval(x - radius, y - radius, 2 * radius, 2 * radius);
    }
}
