package dev.rollscope.adapters.rollscope;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.rollscope.model.Recording;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NativeLogRematchTest extends NativeLogTestBase {
    private static final String HEADER = "{'type':'header','peer':'ann','ringSize':8}";

    private static String pass(int frame) {
        return "{'frame':" + frame + "}";
    }

    private static String input(int frame, int player) {
        return "{'type':'input','frame':" + frame + ",'player':" + player + ",'value':0}";
    }

    private static List<Long> inputFrames(Recording log) {
        return IntStream.range(0, log.arrivals().size())
                .mapToObj(log.arrivals()::frame)
                .toList();
    }

    @Test
    void aFurtherHeaderStartsARecording() throws Exception {
        List<Recording> logs = readAll(HEADER, pass(0), "{'type':'end'}", "{'type':'header','match':'b'}", pass(1));
        assertThat(logs)
                .extracting(
                        log -> log.origin().ordinal(),
                        log -> log.header().peer(),
                        Recording::closed,
                        NativeLogRematchTest::frames)
                .containsExactly(tuple(0, "ann", true, List.of(0L)), tuple(1, null, false, List.of(1L)));
    }

    @Test
    void theFirstHeaderMayComeLateOrTwice() throws Exception {
        assertThat(read("starting", input(0, 0), HEADER, pass(0)).header().peer())
                .isEqualTo("ann");
        assertThat(frames(read(HEADER, HEADER, pass(0)))).containsExactly(0L);
    }

    @Test
    void aReturnToTheStartFromBeyondTheRingStartsARecording() throws Exception {
        List<Recording> logs = readAll(HEADER, pass(1), pass(9), pass(1), pass(10), pass(1), pass(20), pass(0));
        assertThat(logs)
                .map(NativeLogRematchTest::frames)
                .containsExactly(List.of(1L, 9L, 1L, 10L), List.of(1L, 20L), List.of(0L));
        assertThat(logs.getLast().header()).isEqualTo(logs.getFirst().header());
    }

    @Test
    void withoutARingSizeTheRingHolds64() throws Exception {
        assertThat(readAll(pass(0), pass(64), pass(0))).hasSize(1);
        assertThat(readAll(pass(0), pass(65), pass(0))).hasSize(2);
    }

    @Test
    void aRestoreMakesItARollback() throws Exception {
        assertThat(readAll(HEADER, pass(0), pass(50), "{'type':'restore','frame':-1}", pass(0)))
                .hasSize(1);
    }

    @Test
    void earlyInputsGoToTheMatchThatTheyAreFor() throws Exception {
        List<Recording> logs = readAll(
                HEADER, pass(0), pass(50), input(3, 1), pass(51), input(0, 0), input(50, 1), input(1, 0), pass(0));
        assertThat(logs).map(NativeLogRematchTest::inputFrames).containsExactly(List.of(3L, 50L), List.of(0L, 1L));
    }

    @Test
    void aLogOfInputsRestartsOnlyWhenOnePlayerReturns() throws Exception {
        List<Recording> logs = readAll(input(0, 0), input(99, 0), input(0, 1), input(99, 1), input(0, 1), input(0, 0));
        assertThat(logs)
                .map(NativeLogRematchTest::inputFrames)
                .containsExactly(List.of(0L, 99L, 0L, 99L), List.of(0L, 0L));
    }
}
