package dev.rollscope.ui.state;

import dev.rollscope.model.FrameRange;
import java.util.List;
import java.util.function.LongConsumer;
import javafx.animation.AnimationTimer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.value.ObservableValue;

/** Moves the cursor in real time, scaled by the speed. */
public final class Playback {
    public static final List<Double> SPEEDS = List.of(0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0);

    private static final double ASSUMED_TICK_RATE = 60;

    private final BooleanProperty playing = new SimpleBooleanProperty();
    private final DoubleProperty speed = new SimpleDoubleProperty(1);
    private final ObservableValue<Cursor> cursor;
    private final LongConsumer goTo;
    private long lastNanos;
    private double owedFrames;

    Playback(ObservableValue<Cursor> cursor, LongConsumer goTo) {
        this.cursor = cursor;
        this.goTo = goTo;
        AnimationTimer timer = new AnimationTimer() {
            @Override
            public void handle(long nanos) {
                advance(lastNanos == 0 ? 0 : (nanos - lastNanos) / 1e9);
                lastNanos = nanos;
            }
        };
        playing.addListener((_, _, on) -> {
            lastNanos = 0;
            owedFrames = 0;
            if (on) {
                rewindIfAtEnd();
                timer.start();
            } else {
                timer.stop();
            }
        });
    }

    public BooleanProperty playing() {
        return playing;
    }

    public DoubleProperty speed() {
        return speed;
    }

    public void toggle() {
        playing.set(!playing.get());
    }

    public void stepSpeed(int direction) {
        speed.set(SPEEDS.get(Math.clamp((long) SPEEDS.indexOf(speed.get()) + direction, 0, SPEEDS.size() - 1)));
    }

    private void rewindIfAtEnd() {
        FrameRange span = cursor.getValue().document().span();
        if (cursor.getValue().frame() == span.last()) {
            goTo.accept(span.first());
        }
    }

    private void advance(double seconds) {
        Document document = cursor.getValue().document();
        owedFrames += seconds * speed.get() * document.match().tickRate().orElse(ASSUMED_TICK_RATE);
        long frames = (long) owedFrames;
        if (frames > 0) {
            owedFrames -= (double) frames;
            goTo.accept(cursor.getValue().frame() + frames);
            playing.set(cursor.getValue().frame() < document.span().last());
        }
    }
}
