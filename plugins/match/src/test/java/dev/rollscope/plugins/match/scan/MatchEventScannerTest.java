package dev.rollscope.plugins.match.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.prediction.PeerPredictions;
import dev.rollscope.plugins.match.MatchLogFixture;
import dev.rollscope.plugins.match.events.EventOrCorrection;
import dev.rollscope.plugins.match.events.StateChangeEventCriteria;
import dev.rollscope.plugins.match.explain.EventExplainer;
import dev.rollscope.plugins.match.explain.EventExplanation;
import dev.rollscope.plugins.match.explain.MatchTimeFormatter;
import dev.rollscope.plugins.match.scene.EntityDisplayNames;
import dev.rollscope.plugins.match.scene.MatchAsSeenByPeer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MatchEventScannerTest {
    private static final String HIT = "{'name':'hit','player':'0','target':11,'damage':5}";
    private static final String RUNS = "{'dodge':false}";
    private static final String DODGES = "{'dodge':true}";

    @RegisterExtension
    final MatchLogFixture logs = new MatchLogFixture();

    /**
     * A pass of ann's, with bob's input, his hero's x and the events. Past {@code confirmed}, his input is predicted.
     */
    private static String pass(int frame, int timeMs, int confirmed, String bob, int x, String events) {
        return "{'frame':%d,'t':%d,'confirmed':%d,'inputs':{'0':0,'1':%s},'predicted':[%s],'events':[%s],"
                        .formatted(frame, timeMs, confirmed, bob, frame > confirmed ? "'1'" : "", events)
                + "'state':{'heroes':[{'id':11,'player':1,'x':" + x + ",'y':0}]}}";
    }

    /** Ann sees a hit on frame 2; then frames 1 to 3 are resimulated with these events. */
    private EventScanResult corrected(String first, String second, String third) throws Exception {
        return logs.scan(
                MatchLogFixture.HEADER,
                pass(0, 0, 0, RUNS, 0, ""),
                pass(1, 50, 0, RUNS, 1, ""),
                pass(2, 100, 0, RUNS, 2, HIT),
                pass(3, 150, 0, RUNS, 3, ""),
                pass(1, 200, 3, DODGES, 4, first),
                pass(2, 200, 3, DODGES, 8, second),
                pass(3, 200, 3, DODGES, 12, third));
    }

    private static List<String> counts(EventScanResult scan) {
        return scan.events().stream()
                .map(tracked -> tracked.frame() + " " + tracked.event().title() + " "
                        + tracked.outcome().label())
                .toList();
    }

    private static EventExplanation explain(EventScanResult scan, EventOrCorrection incident) {
        MatchTimeFormatter clock =
                new MatchTimeFormatter(0, scan.world().match().tickRate());
        return new EventExplainer(scan, new EntityDisplayNames(scan.world(), Map.of()), clock).explain(incident);
    }

    @Test
    void explainsACancelledHitFromTheInputThatChanged() throws Exception {
        EventScanResult scan = corrected("{'name':'dodge','player':'1'}", "", "");

        assertThat(counts(scan)).containsExactly("1 dodge seen late", "2 hit cancelled");
        EventExplanation hit = explain(scan, scan.events().get(1));
        assertThat(hit.headline()).containsSubsequence("ann", "hit on bob", "100 ms", "bob", "“dodge”");
        assertThat(hit.detail()).containsSubsequence("mispredicted", "150 ms", "bob", "6 units");
        assertThat(hit.steps()).extracting(EventExplanation.Line::frame).containsExactly(1L, 1L, 2L, 3L);
        assertThat(hit.steps().get(0).text()).containsSubsequence("“no dodge”", "bob", "150 ms", "“dodge”");
        assertThat(hit.steps().get(1).text()).startsWith("bob’s dodge");
        assertThat(hit.steps().get(3).text()).contains("3 frames");
        assertThat(explain(scan, scan.events().getFirst()).headline()).contains("dodge 150 ms late");
    }

    @Test
    void anInputIsLateFromItsFirstPrediction() throws Exception {
        EventScanResult scan = logs.scan(
                MatchLogFixture.HEADER,
                pass(0, 0, 0, RUNS, 0, ""),
                pass(1, 50, 0, RUNS, 1, HIT),
                pass(1, 100, 0, RUNS, 1, HIT),
                pass(1, 200, 1, DODGES, 4, ""));

        assertThat(explain(scan, scan.events().getFirst()).toText()).contains("150 ms later");
    }

    @Test
    void anInputIsAsLateAsThePredictionTableSays() throws Exception {
        String arrival = "{'type':'input','frame':1,'player':1,'t':%d,'value':" + DODGES + "}";
        EventScanResult scan = logs.scan(
                MatchLogFixture.HEADER,
                pass(0, 0, 0, RUNS, 0, ""),
                pass(1, 50, 0, RUNS, 1, HIT),
                arrival.formatted(322),
                arrival.formatted(340),
                pass(1, 351, 1, DODGES, 4, ""));

        assertThat(new PeerPredictions(scan.world().viewer())
                        .at(1, "1")
                        .orElseThrow()
                        .lateMs())
                .isEqualTo(272);
        assertThat(explain(scan, scan.events().getFirst()).toText()).contains("272 ms late");
    }

    @Test
    void aKindCountsWhatHappenedApartFromWhatWasUndone() throws Exception {
        assertThat(hits(corrected("", "", ""))).isEqualTo("0 happened, 1 cancelled");
        assertThat(hits(corrected("", "", HIT))).isEqualTo("1 happened");
    }

    private static String hits(EventScanResult scan) {
        return FilteredEventList.of(scan, Optional.empty()).kinds().get("hit").describe();
    }

    @Test
    void aSmallChangeShowsItsDigitsAndAnEventMayNameAPath() throws Exception {
        assertThat(counts(logs.scan(
                        "{'frame':0,'state':{'a':{'hp':99.9999}}}", "{'frame':1,'state':{'a':{'hp':99.9998}}}")))
                .containsExactly("1 hp 99.9999 → 99.9998 happened");
        EventScanResult named = logs.scan(
                "{'frame':0,'events':[{'name':'hit','target':'pets.2'}],'state':{'pets':{'2':{'x':1,'y':1}}}}");
        assertThat(named.events().getFirst().event().target().label()).isEqualTo("pet 2");
    }

    @Test
    void aHitThatStaysMovesOrChangesIsNotCancelled() throws Exception {
        assertThat(counts(corrected("", "{'damage':5,'target':11,'player':'0','name':'hit'}", "")))
                .containsExactly("2 hit happened");
        assertThat(counts(corrected("", "", HIT))).containsExactly("2 hit moved", "3 hit seen late");
        EventScanResult changed = corrected(HIT, HIT.replace("5", "3"), "");
        assertThat(counts(changed)).containsExactly("1 hit seen late", "2 hit changed", "2 hit seen late");
        assertThat(explain(changed, changed.events().get(1)).detail()).endsWith("damage 3 instead of 5.");
    }

    @Test
    void measuresTheJumpOnTheNewestFrame() throws Exception {
        EventScanResult scan = corrected("", "", "");

        assertThat(scan.corrections()).singleElement().satisfies(correction -> {
            assertThat(correction.distance()).isEqualTo(12 - 3);
            assertThat(correction.frame()).isEqualTo(3);
            assertThat(explain(scan, correction).headline()).containsSubsequence("bob", "9 units", "ann");
        });
    }

    @Test
    void blamesNobodyWhereTheLogDoesNotSingleAnyoneOut() throws Exception {
        String seen = "{'frame':1,'events':[{'name':'hit'}]";
        EventScanResult two = logs.scan(
                MatchLogFixture.HEADER,
                seen + ",'inputs':{'1':0,'2':0}}",
                "{'frame':1,'confirmed':1,'inputs':{'1':1,'2':1}}");
        EventScanResult later = logs.scan(
                MatchLogFixture.HEADER,
                seen + ",'inputs':{'1':0}}",
                "{'frame':2,'inputs':{'1':0}}",
                "{'frame':1,'inputs':{'1':0}}",
                "{'frame':2,'confirmed':2,'inputs':{'1':1}}");
        EventScanResult bare = logs.scan(seen + "}", "{'frame':1,'confirmed':1}");

        assertThat(explain(two, two.events().getFirst()).headline()).contains("50 ms", "bob and cho");
        assertThat(explain(later, later.events().getFirst()).headline())
                .contains("no changed input")
                .doesNotContain("bob");
        assertThat(explain(bare, bare.events().getFirst()).headline()).contains("1 frame", "no inputs");
    }

    @Test
    void anEventOnAnUnconfirmedFrameHasNotHappened() throws Exception {
        assertThat(counts(logs.scan(MatchLogFixture.HEADER, pass(0, 0, 0, RUNS, 0, HIT), pass(1, 50, 0, RUNS, 1, HIT))))
                .containsExactly("0 hit happened", "1 hit unconfirmed");
    }

    @Test
    void withoutLoggedEventsChangesOfStateServeAndCanBeCancelled() throws Exception {
        String[] log = {
            "{'frame':0,'confirmed':0,'state':{'a':{'hp':9,'mode':'run'},'b':{}}}",
            "{'frame':1,'confirmed':0,'state':{'a':{'hp':4,'mode':'run'},'b':{}}}",
            "{'frame':1,'confirmed':1,'state':{'a':{'hp':9,'mode':'run'},'b':{}}}",
            "{'frame':2,'confirmed':2,'state':{'a':{'hp':7,'mode':'hide'},'c':{}}}"
        };
        StateChangeEventCriteria.Choice mode =
                new StateChangeEventCriteria.Choice(Optional.of(false), Optional.of(Set.of("mode")));

        assertThat(counts(logs.scan(log)))
                .containsExactly(
                        "1 hp 9 → 4 cancelled", "2 hp 9 → 7 happened", "2 appeared happened", "2 removed happened");
        assertThat(counts(new MatchEventScanner().advance(logs.world(log), mode, 0, () -> true, () -> {})))
                .containsExactly("2 mode run → hide happened");
    }

    @Test
    void aChangeBetweenSparseStatesIsNotDatedToAFrame() throws Exception {
        EventScanResult scan = logs.scan(
                "{'frame':0,'state':{'a':{'hp':9}}}",
                "{'frame':1}",
                "{'frame':2}",
                "{'frame':3,'state':{'a':{'hp':4}}}");

        assertThat(scan.stateless()).isEqualTo(2);
        assertThat(explain(scan, scan.events().getFirst()).toText()).contains("9 to 4 by frame 3", "after frame 0");
    }

    @Test
    void aLocalCopyOfAnAttributeMakesNoSecondEvent() throws Exception {
        assertThat(counts(logs.scan(
                        "{'type':'header','peer':'ann','local':['a.shown']}",
                        "{'frame':0,'state':{'a':{'componentOfDamage':{'hitpoints':9},'shown':{'hp':9}}}}",
                        "{'frame':1,'state':{'a':{'componentOfDamage':{'hitpoints':4},'shown':{'hp':4}}}}")))
                .containsExactly("1 componentOfDamage.hitpoints 9 → 4 happened");
    }

    @Test
    void readsNearestTheCursorFirstAndKeepsWhatStillHoldsWhenTheLogGrows() throws Exception {
        String passes = IntStream.range(0, 4 * EventScanChunk.FRAMES)
                .mapToObj(frame -> pass(frame, frame, Math.min(frame, 500), RUNS, 0, frame % 101 == 0 ? HIT : ""))
                .collect(Collectors.joining("\n"));
        MatchEventScanner scanner = new MatchEventScanner();
        MatchAsSeenByPeer world = logs.world(MatchLogFixture.HEADER, passes);

        EventScanResult part =
                scanner.advance(world, StateChangeEventCriteria.Choice.DEFAULT, 300, () -> false, () -> {});
        assertThat(counts(part)).containsExactly("202 hit happened", "303 hit happened");
        assertThat(part.progress()).isEqualTo(0.5);
        assertThat(counts(scanner.advance(world, StateChangeEventCriteria.Choice.DEFAULT, 0, () -> true, () -> {})))
                .hasSize(6)
                .endsWith("505 hit unconfirmed");

        AtomicInteger framesRead = new AtomicInteger();
        MatchAsSeenByPeer grown = logs.world(MatchLogFixture.HEADER, passes, pass(505, 600, 505, DODGES, 0, ""));
        assertThat(counts(scanner.advance(
                        grown, StateChangeEventCriteria.Choice.DEFAULT, 0, () -> true, framesRead::incrementAndGet)))
                .hasSize(6)
                .endsWith("505 hit cancelled");
        assertThat(framesRead).hasValue(EventScanChunk.FRAMES);
    }
}
