package dev.rollscope.ui.timeline;

import dev.rollscope.analysis.trace.Ticks;
import dev.rollscope.model.FrameRange;
import dev.rollscope.ui.state.Viewport;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/** Maps frames to the pixels from {@code left} to {@code right}. */
public record Axis(Viewport view, double left, double right) {

    /** Pixels from x on, which show these frames. */
    public interface ColumnPainter {
        void paint(double x, double width, long first, long last);
    }

    /** Neighbouring columns with one answer. */
    public interface RunPainter<T> {
        void paint(double x, double width, T answer);
    }

    public interface Question<T> {
        T ask(long first, long last);
    }

    public double pixelsPerFrame() {
        return (right - left) / view.length();
    }

    /** The left edge of a frame. */
    public double x(long frame) {
        return left + (frame - view.start()) * pixelsPerFrame();
    }

    public double middle(long frame) {
        return x(frame) + pixelsPerFrame() / 2;
    }

    /** The left edge of a frame, kept within the axis. */
    public double clampedX(long frame) {
        return Math.clamp(x(frame), left, right);
    }

    public double position(double x) {
        return view.start() + (x - left) / pixelsPerFrame();
    }

    public long frameAt(double x) {
        return (long) Math.floor(position(Math.clamp(x, left, right - 0.01)));
    }

    /** The frames under one pixel. */
    public FrameRange framesAt(double x) {
        long first = frameAt(x);
        return new FrameRange(first, pixelsPerFrame() >= 1 ? first : Math.max(first, frameAt(x + 1) - 1));
    }

    /** Visits each frame or, where frames share pixels, each pixel: never more than the axis is wide. */
    public void columns(ColumnPainter painter) {
        if (pixelsPerFrame() >= 1) {
            for (long frame = view.frames().first(); frame <= view.frames().last(); frame++) {
                painter.paint(clampedX(frame), clampedX(frame + 1) - clampedX(frame), frame, frame);
            }
            return;
        }
        for (double x = left; x < right; x++) {
            long last = x + 1 >= right ? view.frames().last() : frameAt(x + 1) - 1;
            painter.paint(x, 1, frameAt(x), last);
        }
    }

    /** Asks once a column, and paints equal neighbours as one. */
    public <T> void runs(Question<T> question, RunPainter<T> painter) {
        List<T> answers = new ArrayList<>();
        List<Double> starts = new ArrayList<>();
        columns((x, _, first, last) -> {
            T answer = question.ask(first, last);
            if (answers.isEmpty() || !answers.getLast().equals(answer)) {
                answers.add(answer);
                starts.add(x);
            }
        });
        starts.add(right);
        for (int run = 0; run < answers.size(); run++) {
            painter.paint(starts.get(run), starts.get(run + 1) - starts.get(run), answers.get(run));
        }
    }

    /** As {@link #runs}, but frames that are wide enough are painted one by one, with a hairline between them. */
    public <T> void cells(Question<T> question, RunPainter<T> painter) {
        if (pixelsPerFrame() < 5) {
            runs(question, painter);
            return;
        }
        columns((x, width, first, last) -> {
            if (width > 1) {
                painter.paint(x, width - 1, question.ask(first, last));
            }
        });
    }

    public LongStream ticks() {
        long step = Ticks.step(view.frames(), pixelsPerFrame());
        return LongStream.iterate(
                        Math.ceilDiv(view.frames().first(), step) * step,
                        tick -> middle(tick) < right,
                        tick -> tick + step)
                .filter(tick -> middle(tick) >= left);
    }
}
