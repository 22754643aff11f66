package dev.rollscope.plugins.network.view.packets;

import dev.rollscope.analysis.trace.AxisTickScale;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.network.clock.WallClockWindow;
import dev.rollscope.plugins.network.view.model.NetworkGlyphPainter;
import dev.rollscope.plugins.network.view.model.NetworkNumberFormat;
import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.theme.UiFonts;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.DoubleConsumer;
import javafx.scene.paint.Color;
import javafx.scene.text.TextAlignment;

/** Paints a wall clock. New frames climb as stairs, a rollback is a column, and a late input is a long arrow. */
record WallClockPainter(CanvasPen pen, WallClockLayout chart) {
    private static final double PASS_WIDTH = 7;

    static Map<String, DoubleConsumer> keys(CanvasPen pen) {
        ColorPalette palette = pen.palette();
        Map<String, DoubleConsumer> keys = new LinkedHashMap<>();
        keys.put("new", x -> pen.fill(palette.good(), x, 6, 8, 8));
        keys.put("re-run", x -> resimulated(pen, x, 6, 8, 8));
        keys.put("restore", x -> pen.triangle(palette.text(), x + 4, 6, -Math.PI / 2, 8));
        keys.put("input", x -> arrow(pen, palette.muted(), x - 1, 10, x + 11, 10));
        keys.put("guessed wrong", x -> pen.diamond(palette.muted(), x + 5, 10, 4.5));
        return keys;
    }

    private static void resimulated(CanvasPen pen, double x, double y, double width, double height) {
        pen.box(pen.palette().tint(pen.palette().warning(), 0.28), pen.palette().warning(), x, y, width, height);
    }

    private static void arrow(CanvasPen pen, Color color, double fromX, double fromY, double toX, double toY) {
        if (fromY == toY) {
            pen.fill(color, fromX, Math.floor(toY), toX - fromX - 2, 1);
        } else {
            pen.graphics().setStroke(color);
            pen.graphics().setLineWidth(1);
            pen.graphics().strokeLine(fromX, fromY, toX, toY);
        }
        pen.triangle(color, toX, Math.floor(toY) + 0.5, Math.atan2(toY - fromY, toX - fromX), 5.5);
    }

    private ColorPalette palette() {
        return pen.palette();
    }

    void paint(int cursorPass) {
        chart.scene().waits().forEach(this::paintWait);
        paintRulers();
        chart.scene().inputs().stream()
                .filter(input -> input.mispredicted().isEmpty())
                .forEach(this::paintInput);
        chart.scene().updates().forEach(update -> paintUpdate(update, cursorPass));
        chart.scene().inputs().stream()
                .filter(input -> !input.mispredicted().isEmpty())
                .forEach(this::paintInput);
        paintCosts();
        paintPackets();
    }

    private void paintWait(WallClockWindow.Wait wait) {
        double from = Math.max(WallClockLayout.LEFT, chart.x(wait.from()) + passWidth());
        double width = Math.min(chart.right, chart.x(wait.to())) - from;
        if (width > 0) {
            pen.fill(
                    palette().tint(palette().bad(), 0.11),
                    from,
                    WallClockLayout.TOP,
                    width,
                    chart.bottom - WallClockLayout.TOP);
            String text = wait.name()
                    + (chart.scene().timed() ? ", " + NetworkNumberFormat.number(wait.to() - wait.from()) + " ms" : "");
            if (width > 36) {
                pen.text(
                        TextFitter.elideEnd(text, UiFonts.SMALL, width - 8),
                        UiFonts.SMALL,
                        palette().bad(),
                        from + 5,
                        WallClockLayout.TOP + 8);
            }
        }
    }

    private void paintRulers() {
        WallClockWindow window = chart.scene();
        Color faint = palette().tint(palette().line(), 0.55);
        if (window.timed()) {
            // The step leaves room for as many digits as the last number has, and the labels have a point and a unit
            // more.
            long step = AxisTickScale.step(
                    new FrameRange(0, (long) Math.max(10_000, Math.abs(window.to()) * 10)), chart.pixelsPerMs());
            long first = (long) Math.ceil(window.from() / step);
            for (long tick = first; tick < first + 100 && (double) tick * step < window.to(); tick++) {
                double x = chart.x((double) tick * step);
                String text = String.format(
                        Locale.ROOT, step >= 100 ? "%.1f s" : step >= 10 ? "%.2f s" : "%.3f s", tick * (step / 1000.0));
                pen.fill(faint, x, 6, 1, chart.costBottom - 6);
                if (x + 4 + TextFitter.width(text, UiFonts.SMALL) < chart.right) {
                    pen.text(text, UiFonts.SMALL, palette().muted(), x + 4, 11);
                }
            }
        }
        long every = AxisTickScale.step(new FrameRange(0, 0), chart.rowHeight() * 3);
        for (long frame = Math.ceilDiv(chart.frames.first(), every) * every;
                frame <= chart.frames.last();
                frame += every) {
            if (chart.y(frame) > WallClockLayout.TOP + 4 && chart.y(frame) < chart.bottom - 2) {
                gutter(Long.toString(frame), chart.y(frame));
            }
        }
        gutter("frame", 11);
        pen.fill(palette().line(), WallClockLayout.LEFT, chart.bottom + 1, chart.right - WallClockLayout.LEFT, 1);
    }

    private void gutter(String text, double y) {
        pen.text(
                TextFitter.elideStart(text, UiFonts.SMALL, WallClockLayout.LEFT - 10),
                UiFonts.SMALL,
                palette().muted(),
                WallClockLayout.LEFT - 8,
                y,
                TextAlignment.RIGHT);
    }

    private double passWidth() {
        return Math.clamp(
                (chart.right - WallClockLayout.LEFT)
                        / Math.max(1, chart.scene().updates().size())
                        / 2,
                1,
                PASS_WIDTH);
    }

    private boolean isInView(double x) {
        return x >= WallClockLayout.LEFT && x <= chart.right;
    }

    private void paintUpdate(WallClockWindow.Update update, int cursorPass) {
        double height = Math.clamp(chart.rowHeight() - 1, 1, 14);
        double start = chart.x(update.time());
        if (update.restored().isPresent() && isInView(start)) {
            double size = Math.clamp(chart.rowHeight(), 4, 7);
            pen.triangle(
                    palette().text(),
                    start + passWidth() / 2,
                    chart.y(update.restored().getAsLong()) - size / 2,
                    -Math.PI / 2,
                    size);
        }
        for (WallClockWindow.TimedPass pass : update.passes()) {
            double x = chart.x(pass.time());
            double y = chart.y(pass.frame()) - height / 2;
            double width = Math.min(
                    chart.right + PASS_WIDTH - x,
                    Math.max(passWidth(), pass.costMs() > 0 ? pass.costMs() * chart.pixelsPerMs() : 0));
            if (isInView(x)) {
                if (pass.resimulated()) {
                    resimulated(pen, x, y, width, height);
                } else {
                    pen.fill(palette().good(), x, y, width, height);
                }
                if (pass.pass() == cursorPass) {
                    pen.outline(palette().text(), x - 2, y - 2, width + 4, height + 4);
                }
            }
        }
    }

    private void paintInput(WallClockWindow.Input input) {
        boolean wrong = !input.mispredicted().isEmpty();
        Color maker = chart.match()
                .homeOf((wrong ? input.mispredicted() : input.players()).getFirst())
                .filter(_ -> wrong || input.players().size() == 1)
                .map(home -> palette().peer(chart.match().peers().indexOf(home)))
                .orElse(palette().muted());
        Color color = wrong ? maker : palette().tint(maker, 0.6);
        double x = chart.x(input.time());
        double y = chart.y(input.frame());
        if (!chart.frames.contains(input.frame())) {
            return;
        }
        double tip = x - (wrong ? 6 : 0);
        input.sampled()
                .filter(inputSampled ->
                        chart.x(inputSampled.time()) + passWidth() + 6 < tip && tip > WallClockLayout.LEFT + 6)
                .ifPresentOrElse(
                        inputSampled -> {
                            double fromX = chart.x(inputSampled.time()) + passWidth();
                            double fromY = chart.y(inputSampled.frame());
                            // Cut where it leaves the chart, on the left or beneath.
                            double outside = Math.max(
                                    (WallClockLayout.LEFT - fromX) / (tip - fromX),
                                    fromY > chart.bottom ? (fromY - chart.bottom) / (fromY - y) : 0);
                            double cut = Math.max(0, outside);
                            arrow(pen, color, fromX + cut * (tip - fromX), fromY + cut * (y - fromY), tip, y);
                        },
                        () -> pen.dot(color, x, y, 2));
        if (wrong) {
            pen.diamond(color, x - 3, Math.floor(y) + 0.5, 4.5);
        }
    }

    private void paintCosts() {
        double most = chart.scene().updates().stream()
                .mapToDouble(WallClockWindow.Update::costMs)
                .max()
                .orElse(0);
        if (most <= 0) {
            return;
        }
        double scale = (chart.costBottom - chart.bottom - 5) / most;
        gutter("cost", (chart.bottom + chart.costBottom) / 2 + 2);
        for (WallClockWindow.Update update : chart.scene().updates()) {
            double x = chart.x(update.time());
            double fresh = update.costMs(false) * scale;
            double again = update.costMs() * scale - fresh;
            if (isInView(x) && again > 0) {
                resimulated(pen, x, chart.costBottom - fresh - again, passWidth(), again);
            }
            if (isInView(x) && fresh > 0) {
                pen.fill(palette().good(), x, chart.costBottom - fresh, passWidth(), fresh);
            }
        }
    }

    private void paintPackets() {
        if (chart.scene().packets().isEmpty()) {
            return;
        }
        double in = chart.costBottom + 3 + WallClockLayout.PACKET_ROW / 2;
        gutter("in", in);
        gutter("out", in + WallClockLayout.PACKET_ROW);
        for (WallClockWindow.Packet packet : chart.scene().packets()) {
            double x = chart.x(packet.time());
            double y = in + (packet.logged().outgoing() ? WallClockLayout.PACKET_ROW : 0);
            switch (packet.logged().fate()) {
                case OK -> pen.fill(palette().tint(palette().muted(), 0.8), x, y - 3, 2, 7);
                case LOST -> NetworkGlyphPainter.cross(pen, palette().bad(), x + 1, y, 3);
                case LATE -> pen.triangle(palette().warning(), x + 1, y + 4, Math.PI / 2, 8);
                case DUPLICATE -> PacketChannelTrack.duplicate(pen, x - 1, y - 1, 4);
            }
        }
    }
}
