package dev.rollscope.plugins.report.html;

import static dev.rollscope.plugins.report.html.HtmlElement.element;
import static dev.rollscope.plugins.report.html.HtmlElement.number;

import dev.rollscope.analysis.trace.AxisTickScale;
import dev.rollscope.model.FrameRange;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Stream;

/** An SVG chart of lanes along one frame axis. Several frames may share a column. */
public final class SvgFrameChart {
    private static final double LEFT = 112;
    private static final double RIGHT = 1000;

    private static final int MAX_COLUMNS = 444;
    private static final double RULER = 24;
    private static final int LABEL_LENGTH = 14;

    /** The pixels from {@code x} on, and the frames that they show. */
    public record Column(double x, double width, long first, long last) {}

    /** {@code top} is measured from the top of the lane. */
    public record Bar(String style, double top, double height) {}

    private final FrameRange frames;
    private final List<Column> columns = new ArrayList<>();
    private final List<HtmlElement> shapes = new ArrayList<>();
    private double bottom = RULER;

    public SvgFrameChart(FrameRange frames) {
        this.frames = frames;
        long count = Math.min(frames.length(), MAX_COLUMNS);
        double width = (RIGHT - LEFT) / count;
        for (long column = 0; column < count; column++) {
            long first = frames.first() + frames.length() * column / count;
            long last = frames.first() + frames.length() * (column + 1) / count - 1;
            columns.add(new Column(LEFT + column * width, width, first, last));
        }
    }

    public List<Column> columns() {
        return columns;
    }

    /** Adds a lane, and returns the y of its top. */
    public double lane(double height) {
        bottom += height;
        return bottom - height;
    }

    public void label(String style, String text, double y) {
        shapes.add(text(style, HtmlBlocks.cut(text, LABEL_LENGTH), 0, y));
    }

    /** Equal neighbours are drawn as one. */
    public void bars(double top, Function<Column, Optional<Bar>> barOf) {
        List<Optional<Bar>> bars = columns.stream().map(barOf).toList();
        Map<String, StringBuilder> paths = new LinkedHashMap<>();
        for (int from = 0, to = 1; from < bars.size(); from = to++) {
            while (to < bars.size() && bars.get(to).equals(bars.get(from))) {
                to++;
            }
            double x = columns.get(from).x;
            String width = number((to - from) * columns.get(from).width);
            bars.get(from)
                    .ifPresent(bar -> paths.computeIfAbsent(bar.style, _ -> new StringBuilder())
                            .append("M" + number(x) + " " + number(top + bar.top) + "h" + width + "v"
                                    + number(bar.height) + "h-" + width + "z"));
        }
        paths.forEach((style, path) -> path(style, path.toString()));
    }

    public void path(String style, String steps) {
        shapes.add(element("path" + style).set("d", steps));
    }

    /** Outlines the frames that another chart shows in close-up. */
    public void outline(FrameRange range) {
        double left = x(range.first());
        shapes.add(element("rect.window")
                .set("x", left)
                .set("y", RULER - 2)
                .set("width", Math.max(3, x(range.last() + 1) - left))
                .set("height", bottom - RULER + 3));
    }

    public HtmlElement svg(String description, OptionalLong marked) {
        HtmlElement svg = element("svg")
                .set("viewBox", "0 0 " + number(RIGHT + 2) + " " + number(bottom + 4))
                .set("role", "img")
                .set("aria-label", description);
        for (long tick : AxisTickScale.frameTicks(frames, (RIGHT - LEFT) / frames.length())
                .toArray()) {
            double x = middle(tick);
            double room = 7.0 * Long.toString(tick).length() + 6;
            svg.add(upright(".grid", x));
            boolean covered = marked.isPresent() && Math.abs(x + room / 2 - middle(marked.getAsLong())) < room + 10;
            if (x + room < RIGHT && !covered) {
                svg.add(text(".muted", Long.toString(tick), x + 4, 14));
            }
        }
        svg.add(shapes.stream());
        marked.ifPresent(frame -> svg.add(flag(frame)));
        return svg;
    }

    private Stream<HtmlElement> flag(long frame) {
        double width = 7.5 * Long.toString(frame).length() + 12;
        double centre = Math.min(middle(frame), RIGHT - width / 2);
        return Stream.of(
                upright(".cursor", middle(frame)),
                element("rect.flag")
                        .set("x", centre - width / 2)
                        .set("y", 1)
                        .set("width", width)
                        .set("height", 18)
                        .set("rx", 4),
                text(".on-flag", Long.toString(frame), centre, 14));
    }

    private HtmlElement upright(String style, double x) {
        return element("path" + style).set("d", "M" + number(x) + " 4V" + number(bottom));
    }

    private static HtmlElement text(String style, String text, double x, double y) {
        return element("text" + style, text).set("x", x).set("y", y);
    }

    private double x(long frame) {
        return LEFT + (RIGHT - LEFT) * (frame - frames.first()) / frames.length();
    }

    private double middle(long frame) {
        return (x(frame) + x(frame + 1)) / 2;
    }
}
