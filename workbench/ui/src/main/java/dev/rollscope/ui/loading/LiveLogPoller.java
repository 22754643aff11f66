package dev.rollscope.ui.loading;

import dev.rollscope.analysis.Divergence;
import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.model.FrameRange;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.FrameViewport;
import dev.rollscope.ui.state.MatchState;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.animation.PauseTransition;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.util.Duration;

/** Polls live logs, and keeps the cursor on the newest frame until the user moves it or a desync stops it. */
public final class LiveLogPoller {
    private static final double MIN_PAUSE_MS = 300;
    /** The pause is this many times as long as the poll took, which leaves the processor to the running game. */
    private static final int PAUSE_PER_POLL = 2;

    private static final double FRAMES_IN_VIEW = 300;

    private final MatchOpener opener;
    private final BooleanProperty on = new SimpleBooleanProperty();
    private final BooleanProperty stopsOnDesync = new SimpleBooleanProperty(true);
    private final PauseTransition pause = new PauseTransition();
    private Optional<MatchLoader> followed = Optional.empty();

    LiveLogPoller(MatchOpener opener) {
        this.opener = opener;
        pause.setOnFinished(_ -> followed.ifPresent(this::poll));
    }

    public ObservableValue<Boolean> on() {
        return on;
    }

    public BooleanProperty stopsOnDesync() {
        return stopsOnDesync;
    }

    void start(MatchLoader loader) {
        followed = Optional.of(loader);
        on.set(true);
        opener.shown()
                .get()
                .filter(state -> state.analysis().divergence().isEmpty()
                        && loader.plan().frame().isEmpty())
                .ifPresent(LiveLogPoller::showNewest);
        pollAfter(0);
    }

    void stop() {
        followed = Optional.empty();
        on.set(false);
        pause.stop();
    }

    private void pollAfter(double millis) {
        pause.setDuration(Duration.millis(Math.max(MIN_PAUSE_MS, millis)));
        pause.playFromStart();
    }

    private void poll(MatchLoader loader) {
        MatchState state = opener.shown().get().orElseThrow();
        if (!state.background().isIdle()) {
            pollAfter(0);
            return;
        }
        MatchAnalysis shown = state.analysis();
        int position = opener.matches().indexOf(shown);
        boolean stays = position < opener.matches().size() - 1
                || (stopsOnDesync.get() && shown.divergence().isPresent());
        long start = System.nanoTime();
        Runnable pollAgain = () -> {
            if (followed.equals(Optional.of(loader))) {
                pollAfter(PAUSE_PER_POLL * (System.nanoTime() - start) / 1e6);
            }
        };
        int wanted = stays ? Math.max(0, position) : Integer.MAX_VALUE;
        // Shown even if following has stopped meanwhile, since the poll may have closed the earlier reading.
        Consumer<MatchLoader.Result> show = news -> show(loader, news);
        opener.background().run(() -> loader.poll(wanted), news -> news.ifPresent(show), pollAgain);
    }

    private void show(MatchLoader loader, MatchLoader.Result news) {
        if (!opener.isShowing(loader)) {
            return;
        }
        MatchState before = opener.shown().get().orElseThrow();
        Cursor cursor = before.cursor().get();
        long oldEnd = cursor.document().span().last();
        opener.show(loader, news);
        MatchState state = opener.shown().get().orElseThrow();
        Optional<Divergence> divergence =
                news.document().analysis().divergence().filter(_ -> stopsOnDesync.get());
        boolean known = divergence
                .map(Divergence::frame)
                .equals(cursor.document().analysis().divergence().map(Divergence::frame));
        boolean restarted = !state.equals(before) || news.document().span().last() < oldEnd;
        if (divergence.isPresent() && !known) {
            state.goToDivergence(divergence.get());
        } else if (divergence.isEmpty() && (cursor.frame() == oldEnd || restarted)) {
            showNewest(state);
        }
    }

    private static void showNewest(MatchState state) {
        FrameRange span = state.document().get().span();
        FrameViewport view = state.viewport().get();
        // A view that showed the whole match grows with it, up to FRAMES_IN_VIEW.
        boolean whole = view.start() <= span.first();
        state.goTo(span.last());
        state.show(FrameViewport.around(span.last(), whole ? FRAMES_IN_VIEW : view.length()));
    }
}
