package dev.rollscope.match.view;

import static java.util.Objects.requireNonNull;

import dev.rollscope.match.story.Fate;
import dev.rollscope.match.story.Incident;
import dev.rollscope.match.story.Moment;
import dev.rollscope.match.story.Names;
import dev.rollscope.match.story.Story;
import dev.rollscope.match.world.Figure;
import dev.rollscope.match.world.Point;
import dev.rollscope.match.world.Thing;
import dev.rollscope.match.world.Who;
import dev.rollscope.model.value.Value;
import dev.rollscope.ui.theme.Fonts;
import dev.rollscope.ui.theme.Palette;
import dev.rollscope.ui.widget.Pen;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;

/** Paints one instant on the map: trails, ghosts, things, the events of the last moments, and names. */
final class Tableau {
    private static final double AVATAR = 8;
    private static final double OTHER = 4;
    /** A ghost that is closer than this many pixels to its owner would only blur it. */
    private static final double LEAST_OFFSET = 1.5;

    private static final int FEW = 14;
    private static final int MANY = 600;
    private static final double FLASH_SECONDS = 0.45;
    private static final int MOST_FLASHES = 8;

    private final Screening screening;
    private final Pen pen;
    private final GraphicsContext graphics;
    private final Palette palette;
    private final Camera camera;
    private final double time;
    private final double longestStep;
    private final List<Figure> figures;
    private final Captions captions;
    private final Map<String, Color> colors = new HashMap<>();
    private final Set<Figure> picked = Collections.newSetFromMap(new IdentityHashMap<>());

    Tableau(Screening screening, Pen pen, Camera camera, double time, double longestStep) {
        this.screening = screening;
        this.pen = pen;
        this.camera = camera;
        this.time = time;
        this.longestStep = longestStep;
        graphics = pen.graphics();
        palette = pen.palette();
        captions = new Captions(pen);
        figures = screening.reel().get().figuresAt(time, longestStep);
        screening
                .incident()
                .get()
                .ifPresent(incident -> incident.parties()
                        .forEach(who -> Figure.of(who, figures).ifPresent(picked::add)));
    }

    List<Figure> paint() {
        List<Figure> shown = figures.stream()
                .filter(figure -> camera.shows(figure.place()))
                .sorted(Comparator.comparing(figure -> figure.thing().who().avatar()))
                .toList();
        shown.stream()
                .filter(figure -> figure.thing().who().player() != null || figures.size() <= 4 * FEW)
                .limit(MANY)
                .forEach(this::paintTrail);
        shown.stream().filter(this::hasGhost).limit(MANY).forEach(this::paintGhost);
        shown.stream().filter(figure -> figure.real() != null).forEach(this::paintThing);
        figures.stream()
                .filter(figure -> figure.thing().who().avatar() && !camera.shows(figure.place()))
                .forEach(this::paintPointer);
        shown.reversed().stream().filter(this::isProminent).forEach(this::paintName);
        paintEvents();
        picked.forEach(this::paintGhostCaption);
        if (shown.size() <= FEW) {
            shown.stream().filter(figure -> !isProminent(figure)).forEach(this::paintName);
        }
        return shown;
    }

    private boolean hasGhost(Figure figure) {
        return figure.real() == null || figure.error() * camera.scale() >= LEAST_OFFSET;
    }

    private boolean isSelected(Figure figure) {
        return screening
                .state()
                .selected()
                .get()
                .filter(path -> path.startsWith(figure.thing().path()))
                .isPresent();
    }

    private boolean isProminent(Figure figure) {
        Who who = figure.thing().who();
        Map<String, String> given = screening.names().get().given();
        return who.avatar()
                || picked.contains(figure)
                || isSelected(figure)
                || (!given.isEmpty() && given.containsKey(Names.keyOf(who)));
    }

    private Color colorOf(Figure figure) {
        String player = figure.thing().who().player();
        if (player != null) {
            return colors.computeIfAbsent(player, _ -> palette.peer(screening.colorOf(player)));
        }
        return palette.muted().interpolate(palette.text(), 0.25);
    }

    private static double radiusOf(Figure figure) {
        return figure.thing().who().avatar() ? AVATAR : OTHER;
    }

    private void paintTrail(Figure figure) {
        List<Point> trail = screening.reel().get().trail(figure.thing(), time, longestStep);
        Point from = figure.place();
        graphics.setLineWidth(figure.thing().who().avatar() ? 2.5 : 1.2);
        for (int index = 0; index < trail.size() && figure.real() != null; index++) {
            Point to = trail.get(index);
            if (!to.equals(from)) {
                graphics.setStroke(palette.inset().interpolate(colorOf(figure), 0.5 - 0.45 * index / trail.size()));
                graphics.strokeLine(camera.x(from), camera.y(from), camera.x(to), camera.y(to));
            }
            from = to;
        }
    }

    private void paintGhost(Figure figure) {
        Point seen = requireNonNull(figure.seen());
        Point real = figure.place();
        // Dashing a line costs its length, so one that runs far off the map is cut short.
        double pixels = Math.hypot(camera.x(seen) - camera.x(real), camera.y(seen) - camera.y(real));
        Point end = real.toward(seen, Math.min(1, (pen.width() + pen.height()) / Math.max(1, pixels)));
        double x = camera.x(end);
        double y = camera.y(end);
        double radius = radiusOf(figure) + 1;
        graphics.setStroke(colorOf(figure));
        graphics.setLineWidth(1.2);
        graphics.setLineDashes(2, 3.2);
        graphics.strokeLine(camera.x(real), camera.y(real), x, y);
        pen.dot(palette.inset().interpolate(colorOf(figure), 0.2), x, y, radius);
        graphics.strokeOval(x - radius, y - radius, 2 * radius, 2 * radius);
        graphics.setLineDashes();
        if (isProminent(figure)) {
            captions.keepClear(x, y, radius);
            captions.keepClear((x + camera.x(real)) / 2, (y + camera.y(real)) / 2, OTHER);
        }
    }

    private void paintThing(Figure figure) {
        Thing thing = figure.thing();
        double x = camera.x(figure.place());
        double y = camera.y(figure.place());
        double radius = radiusOf(figure);
        Color color = thing.isDown() ? palette.inset().interpolate(colorOf(figure), 0.35) : colorOf(figure);
        if (thing.who().avatar()) {
            pen.dot(palette.inset().interpolate(color, 0.22), x, y, radius + 4);
            pen.dot(color, x, y, radius);
        } else if (figures.size() > MANY) {
            pen.fill(color, x - 1, y - 1, 3, 3);
        } else {
            paintShape(thing, color, x, y);
        }
        double health = thing.healthShare();
        if (health > 0 && health < 1) {
            pen.fill(palette.line(), x - radius - 2, y + radius + 5, 2 * radius + 4, 2);
            pen.fill(color, x - radius - 2, y + radius + 5, (2 * radius + 4) * health, 2);
        }
        if (isSelected(figure)) {
            ring(palette.text(), x, y, radius + 5);
        }
        if (isProminent(figure) || figures.size() <= 4 * FEW) {
            captions.keepClear(x, y, thing.who().avatar() ? radius + 2 : radius);
        }
    }

    /** What a player owns is a dot. The rest are told apart by kind and team, through their shape. */
    private void paintShape(Thing thing, Color color, double x, double y) {
        int team = thing.fields().get("team") instanceof Value.Int(long number) ? Long.hashCode(number) : 0;
        int shape = thing.who().player() != null
                ? -1
                : Math.floorMod(thing.who().kind().length() + team, 3);
        switch (shape) {
            case 0 -> pen.fill(color, x - 3.5, y - 3.5, 7, 7);
            case 1 -> pen.pointer(color, x, y - 5, -Math.PI / 2, 10);
            case 2 -> pen.diamond(color, x, y, 5);
            default -> pen.dot(color, x, y, OTHER - 0.5);
        }
    }

    /** At the edge, toward a player who is off the map. */
    private void paintPointer(Figure figure) {
        double x = camera.x(figure.place());
        double y = camera.y(figure.place());
        pen.pointer(
                colorOf(figure),
                Math.clamp(x, 3, Math.max(3, pen.width() - 3)),
                Math.clamp(y, 3, Math.max(3, pen.height() - 3)),
                Math.atan2(y - pen.height() / 2, x - pen.width() / 2),
                11);
    }

    private void paintName(Figure figure) {
        Who who = figure.thing().who();
        captions.add(
                screening.names().get().of(who),
                who.avatar() ? Fonts.STRONG : Fonts.SMALL,
                who.avatar() ? colorOf(figure) : isProminent(figure) ? palette.text() : palette.muted(),
                camera.x(figure.place()),
                camera.y(figure.place()),
                radiusOf(figure) + 5);
    }

    private void paintGhostCaption(Figure figure) {
        Point seen = figure.seen();
        if (seen != null && hasGhost(figure)) {
            String words = "as " + screening.names().get().viewer() + " saw";
            captions.add(words, Fonts.SMALL, colorOf(figure), camera.x(seen), camera.y(seen), radiusOf(figure) + 5);
        }
    }

    /** While one is picked, the others would only be in its way. */
    private void paintEvents() {
        double frames = FLASH_SECONDS * screening.tickRate();
        Optional<Incident> incident = screening.incident().get();
        Story.between(screening.listing().get().all(), (long) Math.ceil(time - frames), (long) Math.floor(time))
                .reversed()
                .stream()
                .filter(moment ->
                        incident.map(moment::equals).orElse(moment.fate().showsOnMap()))
                .limit(MOST_FLASHES)
                .forEach(moment -> paintEvent(moment, (time - moment.frame()) / frames));
    }

    private void paintEvent(Moment moment, double age) {
        boolean undone = moment.fate().isUndone();
        List<Point> places = moment.parties().stream()
                .flatMap(who -> Figure.of(who, figures).stream())
                .map(figure -> undone ? Objects.requireNonNullElse(figure.seen(), figure.place()) : figure.place())
                .toList();
        if (places.isEmpty() || !camera.shows(places.getLast())) {
            return;
        }
        double x = camera.x(places.getLast());
        double y = camera.y(places.getLast());
        Color tone = moment.fate() == Fate.CANCELLED ? palette.bad() : undone ? palette.warning() : palette.text();
        Color color = palette.inset().interpolate(tone, (undone ? 1 : 0.7) * (1 - 0.7 * age));
        ring(color, x, y, AVATAR + 6 + 10 * age);
        captions.add(moment.what().title(), undone ? Fonts.STRONG : Fonts.SMALL, color, x, y, AVATAR + 8)
                .filter(_ -> moment.fate() == Fate.CANCELLED)
                .ifPresent(
                        box -> pen.fill(color, box.getMinX(), box.getMinY() + box.getHeight() / 2, box.getWidth(), 1));
    }

    private void ring(Color color, double x, double y, double radius) {
        graphics.setStroke(color);
        graphics.setLineWidth(1.3);
        graphics.strokeOval(x - radius, y - radius, 2 * radius, 2 * radius);
    }
}
