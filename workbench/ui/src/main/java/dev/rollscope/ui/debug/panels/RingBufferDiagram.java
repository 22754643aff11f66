package dev.rollscope.ui.debug.panels;

import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.widget.ScreenContentExporter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.text.Font;
import javafx.scene.text.TextAlignment;

/**
 * A ring of slots, clockwise from the top, with text in the middle and a legend beneath.
 * @param bands the names of the concentric bands, outermost first
 */
record RingBufferDiagram(List<Slot> slots, List<String> centre, List<Pointer> pointers, List<String> bands) {
    private static final double LEGEND_LINE = 15;
    private static final double CENTRE_LINE = 14;
    private static final double POINTER_ROOM = 11;
    private static final double HOLE = 0.63;

    /** Tells slots apart without colour. */
    enum Shape {
        FULL,
        RAISED,
        DOTTED,
        CROSSED,
        BARRED
    }

    record SlotStyle(String name, Color color, Shape shape) {}

    /** {@code styles} has one entry for each band. */
    record Slot(OptionalLong frame, List<SlotStyle> styles, boolean outlined, boolean faint) {}

    /** {@code along} is where in its slot it points, from 0 to 1, so that two on one slot do not overlap. */
    record Pointer(String name, long frame, Color color, double along) {}

    private record LegendKey(String name, BiConsumer<Double, Double> paintAt) {

        double width() {
            return 19 + TextFitter.width(name, UiFonts.SMALL);
        }
    }

    private record Geometry(double x, double y, double outer) {
        static Geometry in(double width, double height) {
            double room = height - 2 * LEGEND_LINE - 4;
            return new Geometry(width / 2, room / 2, Math.max(10, Math.min(width, room) / 2 - POINTER_ROOM));
        }

        double xAt(double radians, double radius) {
            return x + radius * Math.cos(radians);
        }

        double yAt(double radians, double radius) {
            return y + radius * Math.sin(radians);
        }
    }

    private double angle(double slot) {
        return 2 * Math.PI * slot / slots.size() - Math.PI / 2;
    }

    OptionalLong frameAt(double x, double y, double width, double height) {
        Geometry at = Geometry.in(width, height);
        double radius = Math.hypot(x - at.x, y - at.y);
        if (radius > at.outer || radius < at.outer * HOLE) {
            return OptionalLong.empty();
        }
        double turns = (Math.atan2(y - at.y, x - at.x) + Math.PI / 2) / (2 * Math.PI);
        return slots.get(Math.floorMod((int) Math.floor(turns * slots.size()), slots.size())).frame;
    }

    Stream<List<String>> table() {
        Stream<List<String>> rows = slots.stream()
                .filter(slot -> slot.frame.isPresent())
                .map(slot -> row(
                        Long.toString(slot.frame.getAsLong()),
                        slot.styles.stream().map(SlotStyle::name)));
        return ScreenContentExporter.withHeader(row("frame", bands.stream()), rows);
    }

    private static List<String> row(String first, Stream<String> rest) {
        return Stream.concat(Stream.of(first), rest).toList();
    }

    void paint(CanvasPen pen) {
        Geometry at = Geometry.in(pen.width(), pen.height());
        for (int slot = 0; slot < slots.size(); slot++) {
            paintSlot(pen, at, slot);
            for (Pointer pointer : pointers) {
                if (slots.get(slot).frame.equals(OptionalLong.of(pointer.frame))) {
                    double radians = angle(slot + pointer.along);
                    double radius = at.outer + 3;
                    pen.triangle(pointer.color, at.xAt(radians, radius), at.yAt(radians, radius), radians + Math.PI, 8);
                }
            }
        }
        paintCentre(pen, at);
        paintLegend(pen);
    }

    /** Lines that do not fit in the hole are dropped from the end, since the first matters most. */
    private void paintCentre(CanvasPen pen, Geometry at) {
        int lines = centre.size();
        while (lines > 1 && !fits(at, lines)) {
            lines--;
        }
        for (int line = 0; line < lines; line++) {
            double room = roomFor(at, line, lines);
            String text = centre.get(line);
            Font font =
                    line == 0 && TextFitter.width(text, UiFonts.STRONG) < 0.9 * room ? UiFonts.STRONG : UiFonts.SMALL;
            Color color = line == 0 ? pen.palette().text() : pen.palette().muted();
            String fitted = TextFitter.elideEnd(text, font, room);
            pen.text(fitted, font, color, at.x, at.y + offset(line, lines), TextAlignment.CENTER);
        }
    }

    /** The last line may be cut short, if enough of it is left. */
    private boolean fits(Geometry at, int lines) {
        return IntStream.range(0, lines).allMatch(line -> {
            double needed = TextFitter.width(centre.get(line), UiFonts.SMALL);
            return roomFor(at, line, lines) >= (line == lines - 1 ? Math.min(needed, 76) : needed);
        });
    }

    private static double offset(int line, int lines) {
        return CENTRE_LINE * (line - (lines - 1) / 2.0);
    }

    /** The width of the hole at the height of a line. */
    private static double roomFor(Geometry at, int line, int lines) {
        double radius = at.outer * HOLE;
        double y = Math.abs(offset(line, lines)) + 3;
        return 2 * Math.sqrt(Math.max(0, radius * radius - y * y));
    }

    private void paintSlot(CanvasPen pen, Geometry at, int index) {
        Slot slot = slots.get(index);
        double middle = angle(index + 0.5);
        double inner = at.outer * HOLE;
        double band = (at.outer - inner) / Math.max(1, slot.styles.size());
        double width = Math.PI * (at.outer + inner) / slots.size();
        boolean numbered = slot.styles.size() == 1 && width >= 14;
        for (int ring = 0; ring < slot.styles.size(); ring++) {
            SlotStyle style = slot.styles.get(ring);
            double outer = at.outer - ring * band;
            double gap = slot.styles.size() > 1 ? 1 : 0;
            sector(pen.graphics(), at, index, outer - band + gap, outer + (style.shape == Shape.RAISED ? 3 : 0));
            pen.graphics().setFill(style.color);
            pen.graphics().fill();
            double radius = numbered ? outer - 4 : outer - band / 2;
            paintShape(pen, style.shape, at.xAt(middle, radius), at.yAt(middle, radius));
        }
        if (slot.outlined) {
            sector(pen.graphics(), at, index, inner, at.outer);
            pen.graphics().setStroke(pen.palette().text());
            pen.graphics().setLineWidth(1.3);
            pen.graphics().stroke();
        }
        if (numbered && slot.frame.isPresent()) {
            ColorPalette palette = pen.palette();
            Color plain = slot.faint ? palette.tint(palette.muted(), 0.75) : palette.text();
            Color color = slot.styles.getFirst().shape == Shape.RAISED ? Color.BLACK : plain;
            double radius = (at.outer + inner) / 2 - 1;
            double x = at.xAt(middle, radius);
            String digits = lastDigits(slot.frame.getAsLong(), Math.min(width, band));
            pen.text(digits, UiFonts.SMALL_CODE, color, x, at.yAt(middle, radius), TextAlignment.CENTER);
        }
    }

    private static String lastDigits(long frame, double room) {
        String digits = Long.toString(frame);
        int fitting = Math.max(2, (int) ((room - 4) / TextFitter.width("0", UiFonts.SMALL_CODE)));
        return digits.substring(Math.max(0, digits.length() - fitting));
    }

    private void sector(GraphicsContext graphics, Geometry at, int slot, double inner, double outer) {
        double gap = Math.min(0.2, slots.size() / (2 * Math.PI * outer));
        double start = -Math.toDegrees(angle(slot + gap));
        double sweep = -360 * (1 - 2 * gap) / slots.size();
        graphics.beginPath();
        graphics.arc(at.x, at.y, outer, outer, start, sweep);
        graphics.arc(at.x, at.y, inner, inner, start + sweep, -sweep);
        graphics.closePath();
    }

    private static void paintShape(CanvasPen pen, Shape shape, double x, double y) {
        Color color = pen.palette().text();
        switch (shape) {
            case DOTTED -> pen.fill(color, x - 1, y - 1, 2, 2);
            case CROSSED -> pen.text("×", UiFonts.SMALL, color, x, y - 1, TextAlignment.CENTER);
            case BARRED -> pen.fill(color, x - 3, y, 6, 1);
            case FULL, RAISED -> {}
        }
    }

    /** The slots' styles and then the pointers, on two lines. Keys that do not fit are left out. */
    private void paintLegend(CanvasPen pen) {
        Deque<LegendKey> keys = new ArrayDeque<>();
        slots.stream()
                .filter(slot -> !slot.faint)
                .flatMap(slot -> slot.styles.stream())
                .distinct()
                .sorted(Comparator.comparing(SlotStyle::name))
                .forEach(style -> keys.add(new LegendKey(style.name, (x, y) -> {
                    pen.fill(style.color, x, y - 4, 8, 8);
                    paintShape(pen, style.shape, x + 4, y);
                })));
        double y = pen.height() - 2 * LEGEND_LINE + 3;
        paintLegendLine(pen, y, keys);
        for (Pointer pointer : pointers) {
            String name = pointer.name + " " + pointer.frame;
            keys.add(new LegendKey(name, (x, at) -> pen.triangle(pointer.color, x + 4, at + 4, Math.PI / 2, 8)));
        }
        paintLegendLine(pen, y + LEGEND_LINE, keys);
    }

    /** Takes as many keys as fit, and centres them. */
    private static void paintLegendLine(CanvasPen pen, double y, Deque<LegendKey> keys) {
        List<LegendKey> line = new ArrayList<>();
        double spare = pen.width() + 4;
        while (!keys.isEmpty() && keys.getFirst().width() <= spare) {
            spare -= keys.getFirst().width();
            line.add(keys.removeFirst());
        }
        double x = 2 + spare / 2;
        for (LegendKey key : line) {
            key.paintAt.accept(x, y);
            pen.text(key.name, UiFonts.SMALL, pen.palette().muted(), x + 11, y);
            x += key.width();
        }
    }
}
