package dev.rollscope.ui.track;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.trace.AxisTickScale;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.PluginApi;
import dev.rollscope.ui.state.FrameViewport;
import java.util.function.DoubleConsumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Maps frames to the pixels from {@code left} to {@code right}. */
@PluginApi
public record FrameAxis(FrameViewport view, double left, double right) {

    /** Paints the pixels that show the frames from first to last. */
    public interface ColumnPainter {
        void paint(double x, double width, long first, long last);
    }

    /** Paints neighbouring columns that have the same answer. */
    public interface StretchPainter<T> {
        void paint(double x, double width, T answer);
    }

    /** A number for the frames from first to last, such as their maximum. NaN if they have none. */
    public interface RangeValue {
        double of(long first, long last);
    }

    public interface RangeQuery<T> {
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

    /** Visits each frame, or each pixel where frames share pixels. There are never more columns than pixels. */
    public void columns(ColumnPainter painter) {
        if (pixelsPerFrame() >= 1) {
            for (long frame = view.frames().first(); frame <= view.frames().last(); frame++) {
                painter.paint(clampedX(frame), clampedX(frame + 1) - clampedX(frame), frame, frame);
            }
            return;
        }
        double framesPerPixel = 1 / pixelsPerFrame();
        FrameRange frames = view.frames();
        // From the first frame on, positions are positive, so a cast rounds them down.
        double offset = view.start() - frames.first();
        long first = frames.first();
        for (double x = left; x < right; x++) {
            long next = x + 1 >= right
                    ? frames.last() + 1
                    : frames.first() + (long) (offset + (x + 1 - left) * framesPerPixel);
            painter.paint(x, 1, first, next - 1);
            first = next;
        }
    }

    /** Asks once for each column, and paints equal neighbours as one. */
    public <T> void stretches(RangeQuery<T> query, StretchPainter<T> painter) {
        class Stretch implements ColumnPainter {
            @Nullable
            T answer;

            double start;

            @Override
            public void paint(double x, double width, long first, long last) {
                T next = query.ask(first, last);
                if (!next.equals(answer)) {
                    endAt(x);
                    answer = next;
                    start = x;
                }
            }

            void endAt(double x) {
                if (answer != null) {
                    painter.paint(start, x - start, answer);
                }
            }
        }
        Stretch stretch = new Stretch();
        columns(stretch);
        stretch.endAt(right);
    }

    /**
     * Calls the painter with the x of each column that holds any of the frames, but at least {@code apart} pixels
     * apart.
     */
    public void markers(FrameSet frames, double apart, DoubleConsumer painter) {
        markedColumns(frames, apart, (x, width, _, _) -> painter.accept(x + width / 2));
    }

    /** Like {@link #markers}, for a painter that needs the column's frames. */
    public void markedColumns(FrameSet frames, double apart, ColumnPainter painter) {
        if (frames.size() == 0) {
            return;
        }
        double[] free = {Double.NEGATIVE_INFINITY};
        columns((x, width, first, last) -> {
            if (x + width / 2 >= free[0] && frames.countIn(first, last) > 0) {
                painter.paint(x, width, first, last);
                free[0] = x + width / 2 + apart;
            }
        });
    }

    /** Like {@link #stretches}, but frames that are wide enough are painted one by one, a pixel apart. */
    public <T> void cells(RangeQuery<T> rangeQuery, StretchPainter<T> painter) {
        if (pixelsPerFrame() < 5) {
            stretches(rangeQuery, painter);
            return;
        }
        columns((x, width, first, last) -> {
            if (width > 1) {
                painter.paint(x, width - 1, rangeQuery.ask(first, last));
            }
        });
    }

    /** The frames that the ruler numbers. */
    public LongStream ticks() {
        return AxisTickScale.frameTicks(view.frames(), pixelsPerFrame())
                .filter(tick -> middle(tick) >= left && middle(tick) < right);
    }
}
