package dev.rollscope.ui.state;

import dev.rollscope.analysis.trace.AgreementStrip;
import dev.rollscope.analysis.trace.DesyncSpread;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.value.ObservableValue;

/** Works out in the background, once the logs are read, when each attribute first differed. */
public final class DesyncSpreadSearch {
    private static final long NANOS_BETWEEN_UPDATES = 700_000_000;

    /** What is known so far, with the state strip that goes with it. */
    public record Result(DesyncSpread spread, AgreementStrip states, boolean finished) {}

    private final Background background;
    private final ReadOnlyObjectWrapper<Result> result;

    /** Numbers the searches, so that a slow one of an earlier document cannot pass for the newest. */
    private final AtomicInteger searches = new AtomicInteger();

    DesyncSpreadSearch(Background background, ObservableValue<MatchDocument> document) {
        this.background = background;
        result = new ReadOnlyObjectWrapper<>(
                new Result(DesyncSpread.NONE, document.getValue().states(), false));
        document.subscribe(this::search);
    }

    public ReadOnlyObjectProperty<Result> result() {
        return result.getReadOnlyProperty();
    }

    private void search(MatchDocument document) {
        int search = searches.incrementAndGet();
        Consumer<Result> show = found -> {
            if (searches.get() == search) {
                result.set(found);
            }
        };
        // What was found stands until the search has caught up, or a live log would make it flicker.
        result.set(new Result(
                document.analysis().divergence().isPresent()
                        ? result.get().spread().outdated()
                        : DesyncSpread.NONE,
                document.states(),
                false));
        if (document.analysis().complete()) {
            AtomicLong nextUpdate = new AtomicLong(
                    System.nanoTime() + (result.get().spread().onsets().isEmpty() ? 0 : NANOS_BETWEEN_UPDATES));
            Consumer<Supplier<DesyncSpread>> progress = soFar -> {
                background.checkOpen();
                if (searches.get() != search) {
                    throw new CancellationException();
                }
                if (System.nanoTime() >= nextUpdate.get()) {
                    Result partial = resultOf(document, soFar.get(), false);
                    background.deliver(() -> show.accept(partial));
                    nextUpdate.set(System.nanoTime() + NANOS_BETWEEN_UPDATES);
                }
            };
            background.run(() -> resultOf(document, DesyncSpread.of(document.analysis(), progress), true), show);
        }
    }

    private static Result resultOf(MatchDocument document, DesyncSpread spread, boolean finished) {
        return new Result(spread, spread.stateStrip(document.comparison()), finished);
    }
}
