package dev.rollscope.ui.state;

import dev.rollscope.model.FrameRange;
import dev.rollscope.model.PluginApi;
import java.util.List;
import java.util.function.LongConsumer;
import javafx.animation.AnimationTimer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ReadOnlyDoubleProperty;
import javafx.beans.property.ReadOnlyDoubleWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.value.ObservableValue;

/** Moves the cursor in real time, scaled by the speed. */
@PluginApi
public final class CursorPlaybackController {
    public static final List<Double> SPEEDS = List.of(0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0);

    public static final double ASSUMED_TICK_RATE = 60;

    private final BooleanProperty playing = new SimpleBooleanProperty();
    private final DoubleProperty speed = new SimpleDoubleProperty(1);
    private final ReadOnlyDoubleWrapper progress = new ReadOnlyDoubleWrapper();
    private final ObservableValue<Cursor> cursor;
    private final LongConsumer goTo;
    private long lastNanos;

    CursorPlaybackController(ObservableValue<Cursor> cursor, LongConsumer goTo) {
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
            progress.set(0);
            if (on) {
                restartIfAtEnd();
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

    /** How far playback is between the cursor's frame and the next, from 0 up to 1. */
    public ReadOnlyDoubleProperty progress() {
        return progress.getReadOnlyProperty();
    }

    public void toggle() {
        playing.set(!playing.get());
    }

    public void stepSpeed(int direction) {
        speed.set(SPEEDS.get(Math.clamp((long) SPEEDS.indexOf(speed.get()) + direction, 0, SPEEDS.size() - 1)));
    }

    private void restartIfAtEnd() {
        FrameRange span = cursor.getValue().document().span();
        if (cursor.getValue().frame() == span.last()) {
            goTo.accept(span.first());
        }
    }

    void advance(double seconds) {
        MatchTimelineData document = cursor.getValue().document();
        double owedFrames = progress.get()
                + seconds * speed.get() * document.match().tickRate().orElse(ASSUMED_TICK_RATE);
        long frames = (long) owedFrames;
        progress.set(owedFrames - (double) frames);
        if (frames > 0) {
            goTo.accept(cursor.getValue().frame() + frames);
            playing.set(cursor.getValue().frame() < document.span().last());
        }
    }
}
