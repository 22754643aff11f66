package dev.rollscope.plugins.network.view.packets;

import static dev.rollscope.plugins.network.view.packets.WallClockLayout.LEFT;
import static dev.rollscope.plugins.network.view.packets.WallClockLayout.PACKET_ROW;
import static dev.rollscope.plugins.network.view.packets.WallClockLayout.TOP;
import static java.lang.Math.max;
import static java.lang.Math.min;

import dev.rollscope.analysis.text.DisplayUnit;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.analysis.trace.AxisTickScale;
import dev.rollscope.plugins.network.clock.PeerWallClockSpan;
import dev.rollscope.plugins.network.clock.PeerWallClockSpan.Update;
import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.theme.UiFonts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.stream.LongStream;
import javafx.scene.paint.Color;
import javafx.scene.text.TextAlignment;

/** Paints one peer's wall clock. New frames climb like stairs, a rollback is a column, and a late input is a long arrow. */
record WallClockPainter(CanvasPen pen, WallClockLayout chart) {
    private static final double PASS_WIDTH = 7;

    static Map<String, DoubleConsumer> legend(CanvasPen pen) {
        ColorPalette palette = pen.palette();
        Map<String, DoubleConsumer> keys = new LinkedHashMap<>();
        keys.put("new", x -> pen.fill(palette.good(), x, 6, 8, 8));
        keys.put("resimulated", x -> pen.rollbackBox(x, 6, 8, 8));
        keys.put("restore", x -> pen.triangle(palette.text(), x + 4, 6, -Math.PI / 2, 8));
        keys.put("input", x -> arrow(pen, palette.muted(), x - 1, 10, x + 11, 10));
        keys.put("mispredicted", x -> pen.diamond(palette.muted(), x + 5, 10, 4.5));
        return keys;
    }

    private static void arrow(CanvasPen pen, Color color, double fromX, double fromY, double toX, double toY) {
        if (fromY == toY) {
            pen.fill(color, fromX, Math.floor(toY), toX - fromX - 2, 1);
        } else {
            pen.line(color, 1, fromX, fromY, toX, toY);
        }
        pen.triangle(color, toX, Math.floor(toY) + 0.5, Math.atan2(toY - fromY, toX - fromX), 5.5);
    }

    private ColorPalette palette() {
        return pen.palette();
    }

    void paint(int cursorPass) {
        PeerWallClockSpan window = chart.window;
        window.waits().forEach(this::paintWait);
        if (window.timed()) {
            paintTimeAxis(window);
        }
        paintFrameAxis();
        // Mispredicted inputs go over the passes, and the others under them.
        window.inputs().stream().filter(input -> input.mispredicted().isEmpty()).forEach(this::paintInput);
        window.updates().forEach(update -> paintUpdate(update, cursorPass));
        window.inputs().stream()
                .filter(input -> !input.mispredicted().isEmpty())
                .forEach(this::paintInput);
        paintCosts(window.updates());
        if (!window.packets().isEmpty()) {
            paintPackets(window.packets());
        }
    }

    private void paintWait(PeerWallClockSpan.Wait wait) {
        double from = max(LEFT, chart.x(wait.from()) + passWidth());
        double width = min(chart.right, chart.x(wait.to())) - from;
        if (width > 0) {
            pen.fill(palette().tint(palette().bad(), 0.11), from, TOP, width, chart.bottom - TOP);
        }
        if (width > 36) {
            String length = chart.window.timed() ? ", " + DisplayUnit.MILLISECONDS.text(wait.to() - wait.from()) : "";
            String text = TextFitter.elideEnd(wait.name() + length, UiFonts.SMALL, width - 8);
            pen.text(text, UiFonts.SMALL, palette().bad(), from + 5, TOP + 8);
        }
    }

    private void paintTimeAxis(PeerWallClockSpan window) {
        double labelPixels = 47 + 7.0 * max(4, Long.toString((long) window.to()).length());
        double step = AxisTickScale.step(labelPixels / chart.pixelsPerMs());
        LongStream ticks = AxisTickScale.ticks((long) Math.ceil(window.from()), (long) window.to(), step);
        // The limit guards against times too large for a long.
        ticks.limit(100).forEach(ms -> {
            double x = chart.x((double) ms);
            String text = NumberFormatter.fixed(ms / 1000.0, step >= 100 ? 1 : step >= 10 ? 2 : 3) + " s";
            pen.gridLine(x, 6, chart.costBottom - 6);
            if (x + 4 + TextFitter.width(text, UiFonts.SMALL) < chart.right) {
                pen.text(text, UiFonts.SMALL, palette().muted(), x + 4, 11);
            }
        });
    }

    private void paintFrameAxis() {
        AxisTickScale.ticks(chart.frames.first(), chart.frames.last(), 15.7 / chart.rowHeight())
                .filter(frame -> chart.y(frame) > TOP + 4 && chart.y(frame) < chart.bottom - 2)
                .forEach(frame -> labelRow(Long.toString(frame), chart.y(frame)));
        labelRow("frame", 11);
        pen.fill(palette().line(), LEFT, chart.bottom + 1, chart.right - LEFT, 1);
    }

    private void labelRow(String text, double y) {
        String fitted = TextFitter.elideStart(text, UiFonts.SMALL, LEFT - 10);
        pen.text(fitted, UiFonts.SMALL, palette().muted(), LEFT - 8, y, TextAlignment.RIGHT);
    }

    private double passWidth() {
        return Math.clamp((chart.right - LEFT) / max(1, chart.window.updates().size()) / 2, 1, PASS_WIDTH);
    }

    private boolean isInView(double x) {
        return x >= LEFT && x <= chart.right;
    }

    private void paintUpdate(Update update, int cursorPass) {
        double height = Math.clamp(chart.rowHeight() - 1, 1, 14);
        double start = chart.x(update.time());
        if (update.restored().isPresent() && isInView(start)) {
            double size = Math.clamp(chart.rowHeight(), 4, 7);
            double y = chart.y(update.restored().getAsLong()) - size / 2;
            pen.triangle(palette().text(), start + passWidth() / 2, y, -Math.PI / 2, size);
        }
        for (PeerWallClockSpan.TimedPass pass : update.passes()) {
            double x = chart.x(pass.time());
            double y = chart.y(pass.frame()) - height / 2;
            double costPixels = pass.costMs() > 0 ? pass.costMs() * chart.pixelsPerMs() : 0;
            double width = min(chart.right + PASS_WIDTH - x, max(passWidth(), costPixels));
            if (isInView(x)) {
                if (pass.resimulated()) {
                    pen.rollbackBox(x, y, width, height);
                } else {
                    pen.fill(palette().good(), x, y, width, height);
                }
                if (pass.pass() == cursorPass) {
                    pen.outline(palette().text(), x - 2, y - 2, width + 4, height + 4);
                }
            }
        }
    }

    private void paintInput(PeerWallClockSpan.Input input) {
        if (!chart.frames.contains(input.frame())) {
            return;
        }
        boolean mispredicted = !input.mispredicted().isEmpty();
        Color ofPlayer = chart.match
                .homeOf((mispredicted ? input.mispredicted() : input.players()).getFirst())
                .filter(_ -> mispredicted || input.players().size() == 1)
                .map(home -> palette().peer(chart.match.peers().indexOf(home)))
                .orElse(palette().muted());
        Color color = mispredicted ? ofPlayer : palette().tint(ofPlayer, 0.6);
        double x = chart.x(input.time());
        double y = chart.y(input.frame());
        double tip = x - (mispredicted ? 6 : 0);
        double fromX =
                input.sampled().map(at -> chart.x(at.time()) + passWidth()).orElse(tip);
        if (max(fromX, LEFT) + 6 < tip) {
            double fromY = chart.y(input.sampled().orElseThrow().frame());
            // The share of the arrow that lies outside the chart, to the left or below.
            double below = fromY > chart.bottom ? (fromY - chart.bottom) / (fromY - y) : 0;
            double cut = max(0, max((LEFT - fromX) / (tip - fromX), below));
            arrow(pen, color, fromX + cut * (tip - fromX), fromY + cut * (y - fromY), tip, y);
        } else {
            pen.dot(color, x, y, 2);
        }
        if (mispredicted) {
            pen.diamond(color, x - 3, Math.floor(y) + 0.5, 4.5);
        }
    }

    private void paintCosts(List<Update> updates) {
        double highest = updates.stream().mapToDouble(Update::costMs).max().orElse(0);
        if (highest <= 0) {
            return;
        }
        double scale = (chart.costBottom - chart.bottom - 5) / highest;
        labelRow("cost", (chart.bottom + chart.costBottom) / 2 + 2);
        for (Update update : updates) {
            double x = chart.x(update.time());
            double firstPasses = update.costMs(false) * scale;
            double rollback = update.costMs() * scale - firstPasses;
            if (isInView(x) && rollback > 0) {
                pen.rollbackBox(x, chart.costBottom - firstPasses - rollback, passWidth(), rollback);
            }
            if (isInView(x) && firstPasses > 0) {
                pen.fill(palette().good(), x, chart.costBottom - firstPasses, passWidth(), firstPasses);
            }
        }
    }

    private void paintPackets(List<PeerWallClockSpan.Packet> packets) {
        double in = chart.costBottom + 3 + PACKET_ROW / 2;
        labelRow("in", in);
        labelRow("out", in + PACKET_ROW);
        for (PeerWallClockSpan.Packet packet : packets) {
            double x = chart.x(packet.time());
            double y = in + (packet.logged().outgoing() ? PACKET_ROW : 0);
            switch (packet.logged().fate()) {
                case OK -> pen.fill(palette().tint(palette().muted(), 0.8), x, y - 3, 2, 7);
                case LOST -> pen.cross(palette().bad(), x + 1, y, 3);
                case LATE -> pen.triangle(palette().warning(), x + 1, y + 4, Math.PI / 2, 8);
                case DUPLICATE -> PacketChannelTrack.paintDuplicate(pen, x - 1, y - 1, 4);
            }
        }
    }
}
