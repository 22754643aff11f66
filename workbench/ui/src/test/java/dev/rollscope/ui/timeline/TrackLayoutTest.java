package dev.rollscope.ui.timeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.track.TimelineTrack;
import dev.rollscope.ui.track.TrackLane;
import java.util.List;
import org.junit.jupiter.api.Test;

class TrackLayoutTest {
    private record Sized(double minHeight, double maxHeight) implements TimelineTrack {
        @Override
        public void paint(TrackLane lane) {}

        @Override
        public void paintLabel(TrackLane lane, Cursor cursor) {}
    }

    private final TimelineTrack fixed = new Sized(20, 20);
    private final TimelineTrack small = new Sized(30, 50);
    private final TimelineTrack large = new Sized(40, 100);

    private TrackLayout layOut(double height, double scroll) {
        return TrackLayout.of(List.of(fixed), List.of(small, large), height, scroll);
    }

    @Test
    void tracksShareSpareRoomUpToTheirMaximum() {
        assertThat(layOut(132, 0).bands()).extracting(TrackLayout.Band::height).containsExactly(20.0, 40.0, 70.0);
        assertThat(layOut(900, 0).bands()).extracting(TrackLayout.Band::height).containsExactly(20.0, 50.0, 100.0);
    }

    @Test
    void tracksThatDoNotFitScrollUnderTheFixedOnes() {
        TrackLayout scrolled = layOut(60, 1_000);

        assertThat(scrolled.overflow()).isEqualTo(30);
        assertThat(scrolled.trackAt(10)).contains(fixed);
        assertThat(scrolled.trackAt(25)).contains(large);
        assertThat(layOut(60, 0).trackAt(25)).contains(small);
    }
}
