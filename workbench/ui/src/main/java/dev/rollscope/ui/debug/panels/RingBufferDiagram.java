package dev.rollscope.ui.debug.panels;

import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.theme.UiFonts;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
 *
 * @param pointers by name, the frame that each points at
 * @param bands names the concentric bands, outermost first
 */
record RingBufferDiagram(List<Slot> slots, List<String> centre, Map<String, Long> pointers, List<String> bands) {
    private static final double LEGEND_LINE = 15;
    private static final double CENTRE_LINE = 14;
    private static final double POINTER_ROOM = 11;
    private static final double HOLE = 0.63;

    /** A second way to tell slots apart, besides colour. */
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

    Optional<Long> frameAt(double x, double y, double width, double height) {
        Geometry at = Geometry.in(width, height);
        double radius = Math.hypot(x - at.x, y - at.y);
        if (radius > at.outer || radius < at.outer * HOLE) {
            return Optional.empty();
        }
        double turns = (Math.atan2(y - at.y, x - at.x) + Math.PI / 2) / (2 * Math.PI);
        return slots.get(Math.floorMod((int) Math.floor(turns * slots.size()), slots.size())).frame.stream()
                .boxed()
                .findFirst();
    }

    Stream<List<String>> table() {
        return Stream.concat(
                Stream.of(Stream.concat(Stream.of("frame"), bands.stream()).toList()),
                slots.stream()
                        .filter(slot -> slot.frame.isPresent())
                        .map(slot -> Stream.concat(
                                        Stream.of(Long.toString(slot.frame.getAsLong())),
                                        slot.styles.stream().map(SlotStyle::name))
                                .toList()));
    }

    void paint(CanvasPen pen) {
        Geometry at = Geometry.in(pen.width(), pen.height());
        for (int slot = 0; slot < slots.size(); slot++) {
            paintSlot(pen, at, slot);
        }
        pointers.forEach((name, frame) -> IntStream.range(0, slots.size())
                .filter(slot -> slots.get(slot).frame.equals(OptionalLong.of(frame)))
                .forEach(slot -> {
                    double radians = angle(slot + (name.equals("head") ? 0.68 : 0.32));
                    pen.triangle(
                            pointerColor(pen, name),
                            at.xAt(radians, at.outer + 3),
                            at.yAt(radians, at.outer + 3),
                            radians + Math.PI,
                            8);
                }));
        paintCentre(pen, at);
        paintLegend(pen);
    }

    /** As many lines as the hole has room for, since the first says most. */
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
            pen.text(
                    TextFitter.elideEnd(text, font, room),
                    font,
                    line == 0 ? pen.palette().text() : pen.palette().muted(),
                    at.x,
                    at.y + offset(line, lines),
                    TextAlignment.CENTER);
        }
    }

    /** The last line may be cut short, if enough of it is left. */
    private boolean fits(Geometry at, int lines) {
        return IntStream.range(0, lines)
                .allMatch(line -> roomFor(at, line, lines)
                        >= Math.min(
                                TextFitter.width(centre.get(line), UiFonts.SMALL),
                                line == lines - 1 ? 76 : Double.MAX_VALUE));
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

    private static Color pointerColor(CanvasPen pen, String name) {
        return name.equals("head") ? pen.palette().text() : pen.palette().good();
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
            sector(
                    pen.graphics(),
                    at,
                    index,
                    outer - band + (slot.styles.size() > 1 ? 1 : 0),
                    outer + (style.shape == Shape.RAISED ? 3 : 0));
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
            boolean bright = slot.styles.getFirst().shape == Shape.RAISED;
            Color color = bright
                    ? Color.BLACK
                    : slot.faint
                            ? pen.palette().tint(pen.palette().muted(), 0.75)
                            : pen.palette().text();
            double radius = (at.outer + inner) / 2 - 1;
            pen.text(
                    lastDigits(slot.frame.getAsLong(), Math.min(width, band)),
                    UiFonts.SMALL_CODE,
                    color,
                    at.xAt(middle, radius),
                    at.yAt(middle, radius),
                    TextAlignment.CENTER);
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

    private void paintLegend(CanvasPen pen) {
        List<SlotStyle> slotStyles = slots.stream()
                .filter(slot -> !slot.faint)
                .flatMap(slot -> slot.styles.stream())
                .distinct()
                .sorted(Comparator.comparing(SlotStyle::name))
                .toList();
        double y = pen.height() - 2 * LEGEND_LINE + 3;
        legendLine(pen, y, slotStyles.stream().map(SlotStyle::name).toList(), (index, x) -> {
            pen.fill(slotStyles.get(index).color, x, y - 4, 8, 8);
            paintShape(pen, slotStyles.get(index).shape, x + 4, y);
        });
        List<String> names = List.copyOf(pointers.keySet());
        legendLine(
                pen,
                y + LEGEND_LINE,
                names.stream().map(name -> name + " " + pointers.get(name)).toList(),
                (index, x) ->
                        pen.triangle(pointerColor(pen, names.get(index)), x + 4, y + LEGEND_LINE + 4, Math.PI / 2, 8));
    }

    private static void legendLine(CanvasPen pen, double y, List<String> names, BiConsumer<Integer, Double> symbol) {
        double needed = names.stream()
                .mapToDouble(name -> 11 + TextFitter.width(name, UiFonts.SMALL))
                .sum();
        double gap = Math.clamp((pen.width() - 8 - needed) / Math.max(1, names.size() - 1), 3, 12);
        double x = Math.max(3, (pen.width() - needed - gap * (names.size() - 1)) / 2);
        for (int index = 0;
                index < names.size() && x + 11 + TextFitter.width(names.get(index), UiFonts.SMALL) <= pen.width();
                index++) {
            symbol.accept(index, x);
            pen.text(names.get(index), UiFonts.SMALL, pen.palette().muted(), x + 11, y);
            x += 11 + TextFitter.width(names.get(index), UiFonts.SMALL) + gap;
        }
    }
}
