package dev.rollscope.plugins.network.clock;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.plugins.network.TestPeerLog;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WallClockSpanExtractorTest {
    @TempDir
    Path scratch;

    private final TestPeerLog ann = new TestPeerLog("ann", ",'players':[0]");

    private TestPeerLog pass(int frame, double time, int guess) {
        return ann.line(
                "{'frame':" + frame + ",'t':" + time + ",'us':500,'inputs':{'0':0,'1':" + guess + "},'predicted':[1]}");
    }

    private PeerWallClockSpan scene(TestPeerLog... logs) {
        return new WallClockSpanExtractor(TestPeerLog.match(scratch, logs), 0).around(0, 100);
    }

    @Test
    void tellsWhatEachUpdateDidAndWhereEachInputCameFrom() {
        IntStream.range(0, 5).forEach(frame -> pass(frame, 1000 + 50 * frame, 0));
        ann.line("{'type':'input','t':1230,'frame':3,'player':1,'value':9}")
                .line("{'type':'restore','t':1250,'us':250,'frame':2}");
        pass(3, 1250.25, 9);
        pass(4, 1250.75, 9);
        pass(5, 1251.25, 9)
                .line("{'type':'input','t':1280,'frame':4,'player':1,'value':9}")
                .mark("stall");
        pass(6, 1651.25, 9);
        // The other peer's clock is far off, and must not matter.
        PeerWallClockSpan window =
                scene(ann, new TestPeerLog("bob", ",'players':[1],'inputDelay':2").line("{'frame':1,'t':99999}"));

        assertThat(window.updates())
                .extracting(PeerWallClockSpan.Update::describe)
                .endsWith(
                        "simulated frame 4",
                        "restored frame 2, resimulated 2 frames, simulated frame 5",
                        "simulated frame 6");
        assertThat(window.updates().get(5).costMs()).isEqualTo(1.75);
        assertThat(window.inputs())
                .containsExactly(
                        new PeerWallClockSpan.Input(
                                3,
                                1230,
                                List.of("1"),
                                List.of("1"),
                                Optional.of(new PeerWallClockSpan.InputSampled(1, 1050))),
                        new PeerWallClockSpan.Input(
                                4,
                                1280,
                                List.of("1"),
                                List.of(),
                                Optional.of(new PeerWallClockSpan.InputSampled(2, 1100))));
        assertThat(window.waits()).containsExactly(new PeerWallClockSpan.Wait(1251.25, 1651.25, "stall"));
    }

    @Test
    void anInputThatComesBeforeItsFrameHasNoArrow() {
        pass(0, 0, 0).line("{'type':'input','t':20,'frame':1,'player':1,'value':0}");
        assertThat(scene(pass(1, 50, 0)).inputs())
                .containsExactly(new PeerWallClockSpan.Input(1, 20, List.of("1"), List.of(), Optional.empty()));
    }

    @Test
    void withoutTimesUpdatesAreATickApart() {
        IntStream.of(0, 1, 2, 1, 2, 3, 4).forEach(frame -> ann.line("{'frame':" + frame + "}"));
        PeerWallClockSpan window = scene(ann);
        assertThat(window.timed()).isFalse();
        assertThat(window.updates())
                .extracting(update -> update.time() + " " + update.describe())
                .containsExactly(
                        "0.0 simulated frame 0",
                        "50.0 simulated frame 1",
                        "100.0 simulated frame 2",
                        "150.0 restored frame 0, resimulated 2 frames, simulated frame 3",
                        "200.0 simulated frame 4");
        assertThat(window.waits()).isEmpty();
    }

    @Test
    void aClockThatIsSetBackCarriesOn() {
        pass(0, 9000, 0);
        pass(1, 9050, 0);
        pass(2, 10, 0);
        assertThat(scene(pass(3, 70, 0)).updates())
                .extracting(PeerWallClockSpan.Update::time)
                .containsExactly(9000.0, 9050.0, 9100.0, 9160.0);
    }
}
