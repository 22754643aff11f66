package dev.rollscope.ui.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.ui.HeadlessFxExtension;
import dev.rollscope.ui.OpenMatchTestBase;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CursorPlaybackControllerTest extends OpenMatchTestBase {

    @Test
    void itPlaysAtTheTickRateTimesTheSpeedAndCarriesFractionsOver() {
        CursorPlaybackController playback = state.playback();
        playback.stepSpeed(-1);
        playback.toggle();
        playback.advance(0.25);
        assertThat(cursor().frame()).isEqualTo(52);
        assertThat(playback.progress().get()).isEqualTo(0.5);
        playback.advance(0.25);
        assertThat(cursor().frame()).isEqualTo(55);
    }

    @Test
    void itStopsOnTheLastFrameAndThenStartsOver() {
        state.goTo(97);
        state.playback().toggle();
        HeadlessFxExtension.await(() -> !state.playback().playing().get());
        assertThat(cursor().frame()).isEqualTo(99);
        state.playback().toggle();
        assertThat(cursor().frame()).isZero();
    }

    @Test
    void theSpeedStopsAtItsLimit() {
        IntStream.range(0, 20).forEach(_ -> state.playback().stepSpeed(1));
        assertThat(state.playback().speed().get()).isEqualTo(16);
    }
}
