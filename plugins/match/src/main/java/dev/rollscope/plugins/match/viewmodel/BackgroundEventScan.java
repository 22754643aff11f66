package dev.rollscope.plugins.match.viewmodel;

import dev.rollscope.plugins.match.events.StateChangeEventCriteria;
import dev.rollscope.plugins.match.scan.EventScanResult;
import dev.rollscope.plugins.match.scan.MatchEventScanner;
import dev.rollscope.plugins.match.scene.MatchAsSeenByPeer;
import dev.rollscope.ui.state.LatestTaskRunner;
import dev.rollscope.ui.state.MatchState;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** Runs the event scan in the background in short steps, and hands over the result after each. */
final class BackgroundEventScan {
    private static final long FIRST_STEP_NANOS = 80_000_000;
    private static final long STEP_NANOS = 600_000_000;

    private record Task(MatchAsSeenByPeer world, StateChangeEventCriteria.Choice choice) {}

    private final MatchState state;
    private final ObservableValue<Boolean> shown;
    private final MatchEventScanner scanner = new MatchEventScanner();
    private final LatestTaskRunner<EventScanResult> steps;
    private volatile @Nullable Task task;

    BackgroundEventScan(MatchState state, ObservableValue<Boolean> shown, Consumer<EventScanResult> onResult) {
        this.state = state;
        this.shown = shown;
        steps = new LatestTaskRunner<>(state.background(), scan -> {
            onResult.accept(scan);
            // While the logs are still loading, a full scan would slow that down.
            if (!scan.isComplete() && state.document().get().analysis().complete()) {
                step(STEP_NANOS);
            }
        });
    }

    void start(MatchAsSeenByPeer world, StateChangeEventCriteria.Choice choice) {
        task = new Task(world, choice);
        step(FIRST_STEP_NANOS);
    }

    private void step(long nanos) {
        Task current = task;
        long frame = state.cursor().get().frame();
        if (current != null && shown.getValue()) {
            steps.submit(() -> {
                long deadline = System.nanoTime() + nanos;
                BooleanSupplier mayGoOn = () -> System.nanoTime() - deadline < 0 && current.equals(task);
                return scanner.advance(current.world, current.choice, frame, mayGoOn, state.background()::checkOpen);
            });
        }
    }
}
