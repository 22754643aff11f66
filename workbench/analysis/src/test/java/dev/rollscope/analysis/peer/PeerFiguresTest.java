package dev.rollscope.analysis.peer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.rollscope.analysis.LogTestBase;
import dev.rollscope.analysis.trace.PeerTracks;
import dev.rollscope.model.FrameRange;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PeerFiguresTest extends LogTestBase {
    private static final String[] MISS = {
        header("'ringSize':4"),
        pass(0, "'t':0,'confirmed':0,'inputs':{'1':{'x':0,'fire':0}}"),
        passes(1, 2, "'t':#0,'confirmed':0,'inputs':{'1':{'x':0,'fire':0}},'predicted':[1]"),
        record("input", 1, "'t':25,'player':1,'value':{'x':0,'fire':1}"),
        pass(1, "'t':30,'confirmed':1,'inputs':{'1':{'x':0,'fire':1}}"),
        pass(2, "'t':31,'confirmed':1,'inputs':{'1':{'x':0,'fire':1}},'predicted':[1]")
    };

    @Test
    void statsFollowTheirDefinitions() {
        assertThat(PeerStats.of(peer(MISS)))
                .extracting(
                        PeerStats::firstFrame,
                        PeerStats::lastFrame,
                        PeerStats::passes,
                        PeerStats::resimulated,
                        PeerStats::rollbacks,
                        PeerStats::maxDepth,
                        PeerStats::misses)
                .containsExactly(0L, 2L, 5, 2, 1, 2L, Map.of("1", 1));
    }

    @Test
    void runningTheSameFrameAgainIsARollbackOfDepthOne() {
        PeerStats stats = PeerStats.of(peer(pass(-1, "'us':30"), pass(-1, "'us':10")));
        assertThat(stats.maxDepth()).isOne();
        assertThat(stats.cost()).isEqualTo(new Percentiles(2, 10, 10, 30, 30, 30));
    }

    @Test
    void whatTheLogCannotGiveIsNull() {
        assertThat(PeerStats.of(peer(pass(0, "'hash':1"))))
                .extracting(PeerStats::misses, PeerStats::cost, PeerStats::sent, PeerStats::durationMs)
                .containsOnlyNulls();
    }

    @Test
    void aMissHasItsLatenessItsCostAndItsFields() {
        Predictions predictions = new Predictions(peer(MISS));
        Guess miss = predictions.guess(1, "1").orElseThrow();
        assertThat(miss)
                .extracting(Guess::result, Guess::lateMs, Guess::lateFrames)
                .containsExactly(Guess.Result.WRONG, 15.0, OptionalLong.of(2));
        assertThat(miss.cost()).contains(new Rollback(3, 2, new FrameRange(1, 2)));
        assertThat(predictions.players().getFirst().missesByField()).isEqualTo(Map.of("fire", 1));
        assertThat(predictions.guess(0, "1").orElseThrow().result()).isEqualTo(Guess.Result.IN_TIME);
        assertThat(predictions.guess(2, "1").orElseThrow().result()).isEqualTo(Guess.Result.UNKNOWN);
    }

    @Test
    void theRingsShowARollbackUnderWay() {
        Rings rings = new PeerTracks(peer(MISS)).ringsAt(3);
        assertThat(rings.snapshots())
                .extracting(Rings.Snapshot::use, Rings.Snapshot::loaded)
                .containsExactly(
                        tuple(Rings.Use.CONFIRMED, true),
                        tuple(Rings.Use.RUNNING, false),
                        tuple(Rings.Use.TO_RERUN, false),
                        tuple(Rings.Use.FREE, false));
        assertThat(rings.headroom()).hasValue(1);
    }

    @Test
    void theInputRingShowsWhichGuessWasWrong() {
        assertThat(new PeerTracks(peer(MISS)).ringsAt(2).inputs())
                .flatMap(Rings.InputSlot::byPlayer)
                .containsExactly(Rings.Input.ARRIVED, Rings.Input.WRONG, Rings.Input.GUESSED, Rings.Input.EMPTY);
    }

    @Test
    void tracksGiveDepthAndLeadByFrame() {
        PeerTracks tracks = new PeerTracks(peer(MISS));
        assertThat(LongStream.range(0, 3)
                        .mapToObj(frame ->
                                tracks.depth().at(frame) + "/" + tracks.lead().at(frame)))
                .containsExactly("0.0/0.0", "2.0/1.0", "2.0/2.0");
        assertThat(tracks.rollbacksTouching(2, 9)).hasSize(1);
    }
}
