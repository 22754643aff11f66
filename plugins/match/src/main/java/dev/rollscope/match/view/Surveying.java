package dev.rollscope.match.view;

import dev.rollscope.match.story.Story;
import dev.rollscope.match.story.Survey;
import dev.rollscope.match.story.Watch;
import dev.rollscope.match.world.World;
import dev.rollscope.ui.state.Latest;
import dev.rollscope.ui.state.MatchState;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** Keeps a survey going in the background, and hands over the story as it grows. */
final class Surveying {
    private static final long FIRST_STEP_NANOS = 80_000_000;
    private static final long STEP_NANOS = 600_000_000;

    private record Task(World world, Watch.Wish wish) {}

    private final MatchState state;
    private final ObservableValue<Boolean> shown;
    private final Survey survey = new Survey();
    private final Latest<Story> steps;
    private volatile @Nullable Task task;

    Surveying(MatchState state, ObservableValue<Boolean> shown, Consumer<Story> onStory) {
        this.state = state;
        this.shown = shown;
        steps = new Latest<>(state.background(), story -> {
            onStory.accept(story);
            // While the logs still load, reading all of them again would hold the loading up.
            if (!story.isWhole() && state.document().get().analysis().complete()) {
                step(STEP_NANOS);
            }
        });
    }

    void start(World world, Watch.Wish wish) {
        task = new Task(world, wish);
        step(FIRST_STEP_NANOS);
    }

    private void step(long nanos) {
        Task current = task;
        long frame = state.cursor().get().frame();
        if (current != null && shown.getValue()) {
            steps.submit(() -> {
                long deadline = System.nanoTime() + nanos;
                return survey.advance(
                        current.world,
                        current.wish,
                        frame,
                        () -> System.nanoTime() - deadline < 0 && current.equals(task),
                        state.background()::checkOpen);
            });
        }
    }
}
