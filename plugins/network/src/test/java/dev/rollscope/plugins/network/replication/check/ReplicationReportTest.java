package dev.rollscope.plugins.network.replication.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.performance.sampling.Percentiles;
import dev.rollscope.plugins.network.TestPeerLog;
import dev.rollscope.plugins.network.replication.DeliveryOutcome;
import dev.rollscope.plugins.network.replication.FailedReplicationUpdates;
import dev.rollscope.plugins.network.replication.ReplicatedAttribute;
import dev.rollscope.plugins.network.replication.UpdateDelivery;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplicationReportTest {
    private static final String SCORE = "players.1.score";
    private static final String SCHEMA = ",'attributes':{"
            + "'players.*.score':{'direction':'server-to-client','broadcast':'everyone'},"
            + "'players.*.gold':{'direction':'server-to-client','broadcast':'owner','owner':'*'},"
            + "'players.*.ward':{'direction':'server-to-client','broadcast':'team','owner':'*'},"
            + "'units[*].plan':{'direction':'server-to-client','broadcast':'owner'},"
            + "'players.*.name':{'direction':'client-to-server','broadcast':'everyone','owner':'*'}}";

    @TempDir
    Path scratch;

    private TestPeerLog server =
            new TestPeerLog("server", ",'role':'server','teams':{'0':'red','1':'blue'}" + SCHEMA).at(0);
    private TestPeerLog ann = new TestPeerLog("ann", ",'players':[0]").at(0);
    private final TestPeerLog bob = new TestPeerLog("bob", ",'players':[1]").at(0);

    /** Both clients get a score of 0, and ann gets the score of 7 that the server sets and sends at frame 100. */
    private void scoreReachesAnnAlone() {
        server.at(10).set(SCORE, 0).send(SCORE, 0, "ann", 1).send(SCORE, 0, "bob", 1);
        ann.at(13).take(SCORE, 0, "server", 1);
        bob.at(13).take(SCORE, 0, "server", 1);
        server.at(100).set(SCORE, 7).send(SCORE, 7, "ann", 2).send(SCORE, 7, "bob", 2);
        ann.at(103).take(SCORE, 7, "server", 2);
    }

    private ReplicationReport until(int frame) {
        return of(server.at(frame), ann.at(frame), bob.at(frame));
    }

    private ReplicationReport of(TestPeerLog... logs) {
        return ReplicationReport.of(TestPeerLog.match(scratch, logs));
    }

    private static List<DeliveryOutcome> outcomes(ReplicationReport replication, String to) {
        return replication
                .deliveries()
                .filter(delivery -> delivery.to().name().equals(to))
                .map(UpdateDelivery::outcome)
                .toList();
    }

    private static void assertHarmless(ReplicationReport replication, DeliveryOutcome... atBob) {
        assertThat(outcomes(replication, "bob")).containsExactly(atBob);
        assertThat(replication.faults()).isEmpty();
    }

    private static List<String> titles(ReplicationReport replication) {
        return replication.faults().stream()
                .map(FailedReplicationUpdates::title)
                .toList();
    }

    @Test
    void anUpdateThatNeverArrivesIsLost() {
        scoreReachesAnnAlone();
        ReplicationReport replication = until(400);
        assertThat(titles(replication)).containsExactly("An update of players.1.score never reached bob");
        assertThat(replication.faults().getFirst().frame()).isEqualTo(100);
        assertThat(replication.faults().getFirst().detail())
                .isEqualTo(
                        "server set it to 7 at frame 100 and sent it in batch 2, and never again. The link kept working, yet bob did not get it."
                                + " The last value that bob got is 0.");
        assertThat(replication.unchecked()).isEmpty();
    }

    @Test
    void saysWhenTheRestOfItsBatchArrived() {
        scoreReachesAnnAlone();
        server.set("players.1.gold", 5).send("players.1.gold", 5, "bob", 2);
        bob.at(104).take("players.1.gold", 5, "server", 2);
        assertThat(until(400).faults().getFirst().detail()).contains("That batch reached bob without it");
    }

    @Test
    void anUpdateThatWasOwedAndNeverSentIsLost() {
        scoreReachesAnnAlone();
        bob.at(104).take(SCORE, 7, "server", 2);
        server.at(200).set("players.1.gold", 5);
        ReplicationReport replication = until(400);
        assertThat(titles(replication)).containsExactly("An update of players.1.gold never reached bob");
        assertThat(replication.faults().getFirst().detail()).contains("No log shows it being sent to bob");
    }

    @Test
    void oneThatIsResentInVainForLongIsLostToo() {
        scoreReachesAnnAlone();
        for (int frame = 110; frame <= 400; frame += 10) {
            server.at(frame).send(SCORE, 7, "bob", frame);
            if (frame == 200) {
                assertHarmless(until(200), DeliveryOutcome.DELIVERED, DeliveryOutcome.IN_FLIGHT);
            }
        }
        assertThat(outcomes(until(400), "bob")).containsExactly(DeliveryOutcome.DELIVERED, DeliveryOutcome.LOST);
    }

    @Test
    void aSupersededUpdateIsNotLost() {
        scoreReachesAnnAlone();
        server.at(120).set(SCORE, 8).send(SCORE, 8, "ann", 3).send(SCORE, 8, "bob", 3);
        ann.at(123).take(SCORE, 8, "server", 3);
        bob.at(123).take(SCORE, 8, "server", 3);
        assertHarmless(until(400), DeliveryOutcome.DELIVERED, DeliveryOutcome.SUPERSEDED, DeliveryOutcome.DELIVERED);
    }

    @Test
    void oneThatWasLongOverdueWhenSupersededLeftTheValueStale() {
        scoreReachesAnnAlone();
        server.at(300).set(SCORE, 8).send(SCORE, 8, "ann", 3).send(SCORE, 8, "bob", 3);
        ann.at(303).take(SCORE, 8, "server", 3);
        bob.at(303).take(SCORE, 8, "server", 3);
        ReplicationReport replication = until(400);
        assertThat(outcomes(replication, "bob"))
                .containsExactly(DeliveryOutcome.DELIVERED, DeliveryOutcome.STALE, DeliveryOutcome.DELIVERED);
        assertThat(replication.faults().getFirst().detail()).endsWith("until a later update came at frame 303.");
    }

    @Test
    void anUpdateInFlightWhenEitherLogEndsIsNotLost() {
        scoreReachesAnnAlone();
        assertHarmless(of(server.at(130), ann, bob.at(130)), DeliveryOutcome.DELIVERED, DeliveryOutcome.IN_FLIGHT);
        assertHarmless(of(server.at(400), ann, bob), DeliveryOutcome.DELIVERED, DeliveryOutcome.IN_FLIGHT);
    }

    @Test
    void aFullSyncRepairsWhatAnOutageTook() {
        scoreReachesAnnAlone();
        bob.at(101).mark("disconnect").at(300).mark("reconnect");
        server.at(300).sync("send", SCORE, 7, ",'peer':'bob','batch':1,'full':true");
        bob.at(303).sync("apply", SCORE, 7, ",'peer':'server','batch':1,'full':true");
        ReplicationReport replication = until(400);
        assertHarmless(replication, DeliveryOutcome.DELIVERED, DeliveryOutcome.REPAIRED);
        assertThat(replication.attributes().getFirst().statisticsOf(1, "").fullSyncs())
                .isEqualTo(1);
    }

    @Test
    void nothingIsLostOverALinkThatIsDown() {
        scoreReachesAnnAlone();
        server.at(110).line("{'type':'mark','name':'disconnect','data':{'player':1}}");
        assertHarmless(until(400), DeliveryOutcome.DELIVERED, DeliveryOutcome.LINK_DOWN);
    }

    @Test
    void anotherPlayersOutageExcusesNothing() {
        scoreReachesAnnAlone();
        server.at(110).line("{'type':'mark','name':'disconnect','data':{'player':0}}");
        assertThat(outcomes(until(400), "bob")).containsExactly(DeliveryOutcome.DELIVERED, DeliveryOutcome.LOST);
    }

    @Test
    void nothingIsLostOnceThePacketsStopComing() {
        scoreReachesAnnAlone();
        IntStream.range(20, 99).forEach(frame -> bob.at(frame).packet("in", "server", ""));
        assertHarmless(until(400), DeliveryOutcome.DELIVERED, DeliveryOutcome.IN_FLIGHT);
    }

    @Test
    void anUpdateThatFellInAGapIsNotLost() {
        scoreReachesAnnAlone();
        bob.at(101).line("{'type':'gap'}").skipTo(110);
        assertHarmless(until(400), DeliveryOutcome.DELIVERED, DeliveryOutcome.IN_GAP);
    }

    @Test
    void anAbsentReceiverIsNamedAsNotChecked() {
        scoreReachesAnnAlone();
        ReplicationReport replication = of(server.at(400), ann.at(400));
        assertHarmless(replication, DeliveryOutcome.NOT_LOGGED, DeliveryOutcome.NOT_LOGGED);
        assertThat(replication.unchecked()).singleElement().asString().startsWith("Arrivals were not checked at bob.");
    }

    @Test
    void soIsOneThatLogsNoArrivalsOrBeginsLater() {
        scoreReachesAnnAlone();
        assertHarmless(
                of(server.at(400), ann, new TestPeerLog("bob", ",'players':[1]").at(400)),
                DeliveryOutcome.NOT_LOGGED,
                DeliveryOutcome.NOT_LOGGED);
        TestPeerLog late = new TestPeerLog("bob", ",'players':[1]")
                .skipTo(200)
                .take("other", 1, "server", 9)
                .at(400);
        assertThat(of(server, ann, late).faults()).isEmpty();
    }

    @Test
    void anUpdateThatIsReceivedAndNotAppliedIsAFinding() {
        scoreReachesAnnAlone();
        bob.at(103).sync("receive", SCORE, 7, "");
        assertThat(titles(until(400))).containsExactly("bob received players.1.score and never applied it");
    }

    @Test
    void aValueThatIsRoundedOrSetAgainIsNotLost() {
        server.at(10).set("players.1.gold", 1.2345).send("players.1.gold", 1.23, "bob", 1);
        bob.at(12).take("players.1.gold", 1.2, "server", 1);
        server.at(100)
                .set("players.1.gold", 4)
                .send("players.1.gold", 4, "bob", 2)
                .at(200)
                .set("players.1.gold", 4.0);
        bob.at(102).take("players.1.gold", 4.0, "server", 2).set("players.1.gold", 4);
        assertHarmless(until(400), DeliveryOutcome.DELIVERED, DeliveryOutcome.DELIVERED, DeliveryOutcome.HELD);
    }

    @Test
    void setsAndAppliesAloneAreEnough() {
        for (int toggle = 0; toggle < 6; toggle++) {
            server.at(10 + 30 * toggle).set("players.1.gold", toggle % 2 == 0);
            bob.at(12 + 31 * toggle).sync("apply", "players.1.gold", toggle % 2 == 0, "");
        }
        assertThat(until(400).deliveries().map(delivery -> delivery.lag().orElseThrow()))
                .containsExactly(2L, 3L, 4L, 5L, 6L, 7L);
    }

    @Test
    void anUpdateOutsideItsAudienceIsMisaddressed() {
        for (String path : List.of("players.0.gold", "players.0.ward")) {
            server.at(10).set(path, 5).send(path, 5, "ann", 1).send(path, 5, "bob", 1);
            ann.at(12).take(path, 5, "server", 1);
            bob.at(12).take(path, 5, "server", 1);
        }
        ReplicationReport replication = until(100);
        assertThat(outcomes(replication, "ann")).containsOnly(DeliveryOutcome.DELIVERED);
        assertThat(outcomes(replication, "bob"))
                .containsExactly(DeliveryOutcome.MISADDRESSED, DeliveryOutcome.MISADDRESSED);
        assertThat(replication.faults().getLast().detail()).endsWith("it is for the team of ann alone.");
    }

    @Test
    void anOwnerMayBeGivenOnASetAndMayChange() {
        String plan = "units[id=9].plan";
        server.at(10).sync("set", plan, 1, ",'owner':0").send(plan, 1, "ann", 1);
        ann.at(12).take(plan, 1, "server", 1);
        server.at(50)
                .sync("set", plan, 2, ",'owner':1")
                .send(plan, 2, "bob", 1)
                .at(90)
                .set(plan, 3)
                .send(plan, 3, "ann", 2)
                .send(plan, 3, "bob", 2);
        bob.at(52).take(plan, 2, "server", 1).at(92).take(plan, 3, "server", 2);
        ann.at(92).take(plan, 3, "server", 2);
        ReplicationReport replication = until(200);
        assertThat(outcomes(replication, "ann"))
                .containsExactly(DeliveryOutcome.DELIVERED, DeliveryOutcome.MISADDRESSED);
        assertThat(outcomes(replication, "bob")).containsExactly(DeliveryOutcome.DELIVERED, DeliveryOutcome.DELIVERED);
    }

    @Test
    void withoutOwnersAndTeamsBroadcastIsNotChecked() {
        server = new TestPeerLog("server", ",'role':'server'" + SCHEMA);
        for (String path : List.of("players.0.ward", "units[id=9].plan")) {
            server.at(10).set(path, 5).send(path, 5, "ann", 1).send(path, 5, "bob", 1);
            ann.at(12).take(path, 5, "server", 1);
            bob.at(12).take(path, 5, "server", 1);
        }
        ReplicationReport replication = until(100);
        assertThat(replication.faults()).isEmpty();
        assertThat(replication.unchecked())
                .singleElement()
                .asString()
                .contains("Broadcast was not checked for players.*.ward and units[*].plan", "`owner`", "`teams`");
    }

    @Test
    void aClientMayPredictTheServersAttributeButNotSendIt() {
        bob.at(20).set(SCORE, 99);
        assertThat(until(200).deliveries()).isEmpty();
        bob.send(SCORE, 99, "server", 1);
        assertThat(titles(until(400))).containsExactly("An update of players.1.score went the wrong way, to server");
    }

    @Test
    void theServerMayPassOnAClientsAttributeButNotMakeItUp() {
        String name = "players.0.name";
        ann.at(20).set(name, "'Ann'").send(name, "'Ann'", "server", 1);
        server.at(19).take(name, "'Ann'", "ann", 1).send(name, "'Ann'", "bob", 1);
        bob.at(25).take(name, "'Ann'", "server", 1);
        assertThat(until(200)
                        .deliveries()
                        .map(delivery ->
                                delivery.to().name() + " " + delivery.lag().orElseThrow()))
                .containsExactly("bob 5", "server -1");
        server.set(name, "'Eve'").send(name, "'Eve'", "bob", 2);
        assertThat(titles(until(400))).containsExactly("An update of players.0.name went the wrong way, to bob");
    }

    /** Twenty updates, 30 frames apart, of which the nth takes n frames and the first is sent twice. */
    @Test
    void lagsBatchesAndBytesAreThoseWorkedOutByHand() {
        String gold = "players.1.gold";
        for (int n = 1; n <= 20; n++) {
            server.at(30 * n).set(gold, n % 3).send(gold, n % 3, "bob", n);
            bob.at(31 * n).take(gold, n % 3, "server", n);
            if (n == 1) {
                server.at(35).send(gold, 1, "bob", 100);
                bob.at(38).take(gold, 1, "server", 100);
            }
        }
        ReplicatedAttribute attribute = until(700).attributes().getFirst();
        ReplicatedAttribute.Received statistics = attribute.statisticsOf(1, "");
        assertThat(statistics.lags()).contains(new Percentiles(20, 1, 10, 19, 20, 20));
        assertThat(List.of((long) statistics.expected(), (long) statistics.arrived(), statistics.batches()))
                .containsExactly(20L, 20L, 21L);
        assertThat(attribute.bytes()).hasValue(63);
    }
}
