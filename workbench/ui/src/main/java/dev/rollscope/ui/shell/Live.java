package dev.rollscope.ui.shell;

import dev.rollscope.analysis.Analysis;
import dev.rollscope.analysis.Divergence;
import dev.rollscope.model.FrameRange;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.state.Viewport;
import java.util.Optional;
import javafx.animation.PauseTransition;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.util.Duration;

/** Polls live logs, and keeps the cursor on the newest frame until the user moves it or a desync stops it. */
final class Live {
    private static final double LEAST_REST_MS = 300;
    /** Polling and what it sets off are kept to a share of the time, so that the game beside it has a core. */
    private static final int REST_PER_POLL = 2;

    private static final double FRAMES_IN_VIEW = 300;

    private final Opener opener;
    private final BooleanProperty on = new SimpleBooleanProperty();
    private final BooleanProperty stopsOnDesync = new SimpleBooleanProperty(true);
    private final PauseTransition rest = new PauseTransition();
    private Optional<Load> followed = Optional.empty();

    Live(Opener opener) {
        this.opener = opener;
        rest.setOnFinished(_ -> followed.ifPresent(this::poll));
    }

    ObservableValue<Boolean> on() {
        return on;
    }

    BooleanProperty stopsOnDesync() {
        return stopsOnDesync;
    }

    void start(Load load) {
        followed = Optional.of(load);
        on.set(true);
        opener.shown()
                .get()
                .filter(state -> state.document().get().analysis().divergence().isEmpty()
                        && load.plan().frame().isEmpty())
                .ifPresent(Live::showNewest);
        restFor(0);
    }

    void stop() {
        followed = Optional.empty();
        on.set(false);
        rest.stop();
    }

    private void restFor(double millis) {
        rest.setDuration(Duration.millis(Math.max(LEAST_REST_MS, millis)));
        rest.playFromStart();
    }

    private void poll(Load load) {
        MatchState state = opener.shown().get().orElseThrow();
        if (!state.background().isIdle()) {
            restFor(0);
            return;
        }
        Analysis shown = state.document().get().analysis();
        int position = opener.matches().indexOf(shown);
        boolean stays = position < opener.matches().size() - 1
                || (stopsOnDesync.get() && shown.divergence().isPresent());
        long start = System.nanoTime();
        opener.background()
                .run(
                        () -> load.poll(stays ? Math.max(0, position) : Integer.MAX_VALUE),
                        result -> // Shown even if following has stopped meanwhile, since the poll may have closed the
                                // earlier reading.
                                result.filter(_ -> opener.isShowing(load)).ifPresent(news -> show(load, news)),
                        () -> {
                            if (followed.equals(Optional.of(load))) {
                                restFor(REST_PER_POLL * (System.nanoTime() - start) / 1e6);
                            }
                        });
    }

    private void show(Load load, Load.Result news) {
        MatchState before = opener.shown().get().orElseThrow();
        Cursor cursor = before.cursor().get();
        boolean atEnd = cursor.frame() == cursor.document().span().last();
        opener.show(load, news);
        MatchState state = opener.shown().get().orElseThrow();
        Optional<Divergence> divergence =
                news.document().analysis().divergence().filter(_ -> stopsOnDesync.get());
        boolean known = divergence
                .map(Divergence::frame)
                .equals(cursor.document().analysis().divergence().map(Divergence::frame));
        if (divergence.isPresent() && !known) {
            state.goToDivergence(divergence.get());
        } else if (divergence.isEmpty()
                && (atEnd
                        || !state.equals(before)
                        || news.document().span().last()
                                < cursor.document().span().last())) {
            showNewest(state);
        }
    }

    private static void showNewest(MatchState state) {
        FrameRange span = state.document().get().span();
        Viewport view = state.viewport().get();
        // A view that held the whole of a young match grows with it, up to a point.
        boolean whole = view.start() <= span.first();
        state.goTo(span.last());
        state.show(Viewport.around(span.last(), whole ? FRAMES_IN_VIEW : view.length()));
    }
}
