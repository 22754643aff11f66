package dev.rollscope.ui.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.model.FrameRange;
import dev.rollscope.ui.OpenMatchTestBase;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

class CursorNavigatorTest extends OpenMatchTestBase {

    private CursorNavigator go() {
        return new CursorNavigator(state);
    }

    private List<Long> framesVisited(int steps, Runnable step) {
        List<Long> frames = new ArrayList<>();
        for (int at = 0; at < steps; at++) {
            step.run();
            frames.add(cursor().frame());
        }
        return frames;
    }

    @Test
    void aMatchOpensOnItsDivergence() {
        assertThat(cursor().frame()).isEqualTo(50);
        assertThat(state.selected().get()).contains(X);
        assertThat(state.isSteered()).isFalse();
    }

    @Test
    void theCursorStopsAtBothEnds() {
        assertThat(framesVisited(2, () -> go().stepFrames(40))).containsExactly(90L, 99L);
        assertThat(framesVisited(2, () -> go().stepFrames(-60))).containsExactly(39L, 0L);
    }

    @Test
    void passesAreSteppedInRecordedOrder() {
        state.focusPeer(BOB);
        state.goTo(19);
        assertThat(framesVisited(7, () -> go().stepPass(1))).containsExactly(20L, 21L, 22L, 20L, 21L, 22L, 23L);
    }

    @Test
    void aRollbackIsEnteredOnItsFirstResimulatedPass() {
        state.focusPeer(BOB);
        go().stepRollback(-1);
        assertThat(cursor().frame()).isEqualTo(20);
        assertThat(cursor().peer().ordinal(cursor().pass().getAsInt())).isEqualTo(2);
        assertThat(cursor().describe()).contains("2/2", "0:01.00");
    }

    @Test
    void everyAttributeThatStartsToDifferIsAStop() {
        state.goTo(0);
        assertThat(framesVisited(3, () -> go().stepDivergence(1))).containsExactly(50L, 60L, 60L);
    }

    @Test
    void evidenceLeadsToItsPeerPassAndAttribute() {
        go().follow(new Evidence("", OptionalLong.of(21), "bob", OptionalInt.of(1), HP));
        assertThat(cursor()).returns(BOB, Cursor::peerIndex).returns(OptionalInt.of(21), Cursor::pass);
        assertThat(state.selected().get()).contains(HP);
    }

    @Test
    void theRangeIsFittedAndThenClearedBeforeTheAttribute() {
        state.range().set(Optional.of(new FrameRange(10, 29)));
        go().fit();
        assertThat(state.viewport().get()).isEqualTo(new FrameViewport(10, 20));
        go().clearSelection();
        assertThat(state.range().get()).isEmpty();
        assertThat(state.selected().get()).contains(X);
        go().clearSelection();
        assertThat(state.selected().get()).isEmpty();
    }
}
