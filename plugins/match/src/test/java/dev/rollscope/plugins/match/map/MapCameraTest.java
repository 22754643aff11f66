package dev.rollscope.plugins.match.map;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.rollscope.plugins.match.entities.WorldPoint;
import dev.rollscope.plugins.match.scene.MapPlane;
import dev.rollscope.plugins.match.scene.PlayAreaBounds;
import java.util.List;
import org.junit.jupiter.api.Test;

class MapCameraTest {
    private static final WorldPoint LOW = new WorldPoint(-10, 0, 100);
    private static final WorldPoint HIGH = new WorldPoint(30, 0, 110);

    private static MapCamera fitting(boolean upward, WorldPoint... points) {
        return MapCamera.fitting(MapPlane.XZ, upward, PlayAreaBounds.of(List.of(points)), 460, 300);
    }

    @Test
    void theAreaFillsTheNarrowerDirectionAndTheVerticalAxisCanPointUp() {
        MapCamera down = fitting(false, LOW, HIGH);

        assertThat(List.of(down.x(LOW), down.y(LOW), down.x(HIGH), down.y(HIGH)))
                .containsExactly(30.0, 100.0, 430.0, 200.0);
        assertThat(fitting(true, LOW, HIGH).y(HIGH)).isEqualTo(100);
        assertThat(fitting(true, LOW).shows(LOW)).isTrue();
    }

    @Test
    void zoomingKeepsThePointUnderThePointerAndDraggingMovesIt() {
        MapCamera zoomed = fitting(true, LOW, HIGH).zoomed(3, 430, 100);

        assertThat(zoomed.x(HIGH)).isCloseTo(430, within(1e-9));
        assertThat(zoomed.y(HIGH)).isCloseTo(100, within(1e-9));
        assertThat(zoomed.shows(LOW)).isFalse();
        assertThat(zoomed.dragged(-5, 7).y(HIGH)).isCloseTo(107, within(1e-9));
    }
}
