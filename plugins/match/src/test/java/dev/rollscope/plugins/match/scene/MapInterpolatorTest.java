package dev.rollscope.plugins.match.scene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.plugins.match.MatchLogFixture;
import dev.rollscope.plugins.match.entities.WorldPoint;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MapInterpolatorTest {
    @RegisterExtension
    final MatchLogFixture logs = new MatchLogFixture();

    private static String pass(int frame, int confirmed, String units) {
        return "{'frame':" + frame + ",'confirmed':" + confirmed + ",'state':{'units':[" + units + "]}}";
    }

    private static String unit(int id, int x) {
        return "{'id':" + id + ",'x':" + x + ",'y':0}";
    }

    private static MapInterpolator interpolator(MatchAsSeenByPeer world, long frame) {
        return MapInterpolator.around(world, world.viewer().frames(), frame, OptionalInt.empty());
    }

    @Test
    void interpolatesBetweenLoggedStatesButNotAcrossAJump() throws Exception {
        MatchAsSeenByPeer world = logs.world(
                pass(0, 0, unit(1, 0) + "," + unit(2, 0)),
                "{'frame':1,'confirmed':1}",
                pass(4, 4, unit(1, 8) + "," + unit(2, 500)));

        assertThat(interpolator(world, 1).markersAt(1.5, 10))
                .extracting(marker -> marker.actual().x())
                .containsExactly(3.0, 0.0);
    }

    @Test
    void showsTheFirstPassAsAGhostBesideTheFinalOne() throws Exception {
        MatchAsSeenByPeer world = logs.world(
                pass(0, 0, unit(1, 0)),
                pass(1, 0, unit(1, 5) + "," + unit(2, 7)),
                pass(1, 1, unit(1, 2) + "," + unit(3, 9)));

        assertThat(interpolator(world, 1).markersAt(1, 100))
                .extracting(marker -> marker.identity().label() + " " + marker.error() + " "
                        + (marker.actual() == null ? "only seen" : marker.unseen() ? "unseen" : "both"))
                .containsExactly("unit 1 3.0 both", "unit 3 0.0 unseen", "unit 2 0.0 only seen");
    }

    @Test
    void boundsThePlayAreaWithoutOutliersAndFindsTheGroundOfA3dGame() {
        List<WorldPoint> points = new ArrayList<>(List.of(new WorldPoint(1e9, 0, 0)));
        IntStream.range(0, 100).forEach(i -> points.add(new WorldPoint(i, i % 3, 2 * i)));
        PlayAreaBounds playArea = PlayAreaBounds.of(points);

        assertThat(playArea.high().x()).isBetween(99.0, 125.0);
        assertThat(playArea.widestPlane()).isEqualTo(MapPlane.XZ);
    }
}
