package dev.rollscope.match.world;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.match.Logs;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ReelTest {
    @RegisterExtension
    final Logs logs = new Logs();

    private static String pass(int frame, int confirmed, String units) {
        return "{'frame':" + frame + ",'confirmed':" + confirmed + ",'state':{'units':[" + units + "]}}";
    }

    private static String unit(int id, int x) {
        return "{'id':" + id + ",'x':" + x + ",'y':0}";
    }

    private static Reel reel(World world, long frame) {
        return Reel.around(world, world.viewer().frames(), frame, OptionalInt.empty());
    }

    @Test
    void glidesBetweenLoggedStatesButNotAcrossAJump() throws Exception {
        World world = logs.world(
                pass(0, 0, unit(1, 0) + "," + unit(2, 0)),
                "{'frame':1,'confirmed':1}",
                pass(4, 4, unit(1, 8) + "," + unit(2, 500)));

        assertThat(reel(world, 1).figuresAt(1.5, 10))
                .extracting(figure -> figure.real().x())
                .containsExactly(3.0, 0.0);
    }

    @Test
    void showsTheFirstPassAsAGhostBesideTheFinalOne() throws Exception {
        World world = logs.world(
                pass(0, 0, unit(1, 0)),
                pass(1, 0, unit(1, 5) + "," + unit(2, 7)),
                pass(1, 1, unit(1, 2) + "," + unit(3, 9)));

        assertThat(reel(world, 1).figuresAt(1, 100))
                .extracting(figure -> figure.thing().who().label() + " " + figure.error() + " "
                        + (figure.real() == null ? "only seen" : figure.unseen() ? "unseen" : "both"))
                .containsExactly("unit 1 3.0 both", "unit 3 0.0 unseen", "unit 2 0.0 only seen");
    }

    @Test
    void framesTheFieldWithoutItsStraysAndFindsTheGroundOfA3dGame() {
        List<Point> points = new ArrayList<>(List.of(new Point(1e9, 0, 0)));
        IntStream.range(0, 100).forEach(i -> points.add(new Point(i, i % 3, 2 * i)));
        Footprint footprint = Footprint.of(points);

        assertThat(footprint.high().x()).isBetween(99.0, 125.0);
        assertThat(footprint.widestPlane()).isEqualTo(Plane.XZ);
    }
}
