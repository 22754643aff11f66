package dev.rollscope.ui.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.model.FrameRange;
import org.junit.jupiter.api.Test;

class FrameViewportTest {
    private final FrameViewport view = new FrameViewport(100, 40);

    @Test
    void zoomingKeepsTheAnchorInPlaceAndStopsAtEightFrames() {
        assertThat(view.zoomed(0.5, 110)).isEqualTo(new FrameViewport(105, 20));
        assertThat(view.zoomed(0.001, 100)).isEqualTo(new FrameViewport(100, 8));
    }

    @Test
    void aNearFrameIsPannedToAndAFarOneIsCentred() {
        assertThat(view.showing(139)).isEqualTo(view);
        assertThat(view.showing(142).frames()).isEqualTo(new FrameRange(103, 142));
        assertThat(view.showing(98).frames()).isEqualTo(new FrameRange(98, 137));
        assertThat(view.showing(500)).isEqualTo(new FrameViewport(480.5, 40));
    }

    @Test
    void itStaysWithinTheMatch() {
        assertThat(view.within(new FrameRange(0, 119))).isEqualTo(new FrameViewport(80, 40));
        assertThat(view.within(new FrameRange(-5, 14))).isEqualTo(new FrameViewport(-5, 20));
    }
}
