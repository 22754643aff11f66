package dev.rollscope.plugins.match.viewmodel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.model.value.AttributePath;
import dev.rollscope.plugins.match.MatchLogFixture;
import dev.rollscope.plugins.match.entities.EntityIdentity;
import dev.rollscope.plugins.match.events.EventOrCorrection;
import dev.rollscope.plugins.match.events.TrackedGameEvent;
import dev.rollscope.plugins.match.scene.MapPlane;
import dev.rollscope.ui.state.Background;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.state.MatchTimelineData;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MatchViewModelTest {
    @RegisterExtension
    final MatchLogFixture logs = new MatchLogFixture();

    private final List<Throwable> failures = new CopyOnWriteArrayList<>();
    private final BooleanProperty shown = new SimpleBooleanProperty();
    private MatchState state;
    private MatchViewModel model;

    /** Background work reports back on the JavaFX thread, which needs no screen. */
    @BeforeAll
    static void startJavaFx() {
        System.setProperty("glass.platform", "Monocle");
        System.setProperty("monocle.platform", "Headless");
        System.setProperty("prism.order", "sw");
        Platform.startup(() -> {});
    }

    /** 200 frames at 20 Hz. Rollbacks cancel the hits on frames 10 and 150, and a dash on frame 50 stands. */
    @BeforeEach
    void open() throws Exception {
        List<String> lines = new ArrayList<>(List.of(MatchLogFixture.HEADER));
        for (int frame = 0; frame < 200; frame++) {
            if (frame == 10 || frame == 150) {
                lines.add(pass(frame, frame - 1, "{'name':'hit','player':'0'}"));
            }
            lines.add(pass(frame, frame, frame == 50 ? "{'name':'dash','player':'0'}" : ""));
        }
        MatchTimelineData document = MatchTimelineData.of(
                logs.session(lines.toArray(String[]::new)).analyse().getFirst(), List.of());
        act(() -> {
            state = new MatchState(document, OptionalLong.empty(), new Background(failures::add));
            model = new MatchViewModel(state, shown);
        });
    }

    private static String pass(int frame, int confirmed, String events) {
        return "{'frame':%d,'confirmed':%d,'events':[%s],'state':{'ball':{'x':%d,'y':0}}}"
                .formatted(frame, confirmed, events, frame);
    }

    @AfterEach
    void close() {
        CompletableFuture.runAsync(state::close, Platform::runLater).join();
        assertThat(failures).isEmpty();
    }

    /** Acts on the JavaFX thread, and waits for the background work that follows. */
    private void act(Runnable action) {
        CompletableFuture.runAsync(action, Platform::runLater).join();
        while (!CompletableFuture.supplyAsync(() -> state.background().isIdle(), Platform::runLater)
                .join()) {
            Thread.onSpinWait();
        }
    }

    private Optional<Long> selectedFrame() {
        return model.selection().get().map(EventOrCorrection::frame);
    }

    private List<Long> listedFrames() {
        return model.events().get().all().stream().map(TrackedGameEvent::frame).toList();
    }

    @Test
    void nothingIsReadUntilItIsShown() {
        assertThat(model.scan().progress()).isZero();
        assertThat(model.entitiesAtCursor()).isEmpty();

        act(() -> shown.set(true));

        assertThat(listedFrames()).containsExactly(10L, 50L, 150L);
        assertThat(model.entitiesAtCursor().orElseThrow().positions()).hasSize(1);
    }

    @Test
    void steppingVisitsTheCancelledEventsFromTheCursorAndWrapsAround() {
        act(() -> shown.set(true));
        act(() -> state.goTo(60));

        act(() -> model.stepToCancelled(1));
        assertThat(selectedFrame()).contains(150L);
        assertThat(model.explanation().get().orElseThrow().incident().frame()).isEqualTo(150);
        act(() -> model.stepToCancelled(1));
        assertThat(selectedFrame()).contains(10L);
        assertThat(state.cursor().get().pass()).as("the pass that had the hit").hasValue(10);
        act(() -> model.stepToCancelled(-1));
        assertThat(selectedFrame()).contains(150L);
    }

    @Test
    void theSelectionLastsWhileTheCursorIsWithinThreeSeconds() {
        act(() -> shown.set(true));
        act(() -> model.stepToCancelled(1));

        act(() -> state.goTo(70));
        assertThat(selectedFrame()).contains(10L);
        act(() -> state.goTo(71));
        assertThat(selectedFrame()).isEmpty();
        assertThat(model.explanation().get()).isEmpty();
    }

    @Test
    void aFilterNarrowsTheListUnlessNoEventHasThatName() {
        act(() -> shown.set(true));

        act(() -> model.eventNameFilter().set(Optional.of("dash")));
        assertThat(listedFrames()).containsExactly(50L);
        act(() -> model.eventNameFilter().set(Optional.of("unheard of")));
        assertThat(listedFrames()).hasSize(3);
    }

    @Test
    void aNewNameIsStoredAndCanBeUndone() {
        act(() -> shown.set(true));
        EntityIdentity ball = model.entitiesAtCursor()
                .orElseThrow()
                .at(AttributePath.parse("ball"))
                .identity();

        act(() -> model.edit("renaming", settings -> settings.name(ball, " puck ")));
        assertThat(model.names().get().of(ball)).isEqualTo("puck");
        assertThat(state.settings()).containsEntry("match.name.entity.ball", "puck");
        act(() -> state.history().undo());
        assertThat(model.names().get().of(ball)).isEqualTo("ball");
    }

    @Test
    void anInvalidSettingCountsAsNoChoice() {
        act(() -> {
            state.settings().put("match.plane", "WZ");
            state.settings().put("match.upward", "maybe");
            state.settings().put("match.position.a", "a[");
            shown.set(true);
        });
        assertThat(model.settings().plane()).isEmpty();
        assertThat(model.settings().upward()).isEmpty();
        assertThat(model.settings().positions()).isEmpty();

        act(() -> model.settings().choosePlane(MapPlane.XZ));
        assertThat(model.settings().plane()).contains(MapPlane.XZ);
    }
}
