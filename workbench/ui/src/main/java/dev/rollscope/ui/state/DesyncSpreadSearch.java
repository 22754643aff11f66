package dev.rollscope.ui.state;

import dev.rollscope.analysis.trace.DesyncSpread;
import dev.rollscope.analysis.trace.FrameAgreementIndex;
import java.util.concurrent.atomic.AtomicLong;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.value.ObservableValue;

/** Finds the frame on which each attribute first differed. It runs in the background once the logs are read. */
public final class DesyncSpreadSearch {
    private static final long NANOS_BETWEEN_UPDATES = 700_000_000;

    /** What is known so far, with the timeline's state strip that follows from it. */
    public record Result(DesyncSpread spread, FrameAgreementIndex states, boolean finished) {}

    private final BackgroundJob job;
    private final ReadOnlyObjectWrapper<Result> result;

    DesyncSpreadSearch(Background background, ObservableValue<MatchTimelineData> document) {
        job = new BackgroundJob(background);
        result = new ReadOnlyObjectWrapper<>(
                new Result(DesyncSpread.NONE, document.getValue().states(), false));
        document.subscribe(this::search);
    }

    public ReadOnlyObjectProperty<Result> result() {
        return result.getReadOnlyProperty();
    }

    private void search(MatchTimelineData document) {
        job.cancel();
        // The old result stays until the new search has caught up, or a live log would make it flicker.
        DesyncSpread old = document.analysis().divergence().isPresent()
                ? result.get().spread().outdated()
                : DesyncSpread.NONE;
        result.set(new Result(old, document.states(), false));
        if (document.analysis().complete()) {
            job.start(
                    "", run -> search(document, old.onsets().isEmpty() ? 0 : NANOS_BETWEEN_UPDATES, run), result::set);
        }
    }

    private Result search(MatchTimelineData document, long nanosToFirstUpdate, BackgroundJob.Run run) {
        AtomicLong nextUpdate = new AtomicLong(System.nanoTime() + nanosToFirstUpdate);
        DesyncSpread spread = DesyncSpread.of(document.analysis(), soFar -> {
            run.checkCancelled();
            if (System.nanoTime() >= nextUpdate.get()) {
                Result partial = resultOf(document, soFar.get(), false);
                run.deliver(() -> result.set(partial));
                nextUpdate.set(System.nanoTime() + NANOS_BETWEEN_UPDATES);
            }
        });
        return resultOf(document, spread, true);
    }

    private static Result resultOf(MatchTimelineData document, DesyncSpread spread, boolean finished) {
        return new Result(spread, spread.stateStrip(document.comparison()), finished);
    }
}
