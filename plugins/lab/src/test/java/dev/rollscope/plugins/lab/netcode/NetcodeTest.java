package dev.rollscope.plugins.lab.netcode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollscope.plugins.lab.match.setup.LabMatchSettings;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings.BotHost;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings.Rejoin;
import dev.rollscope.plugins.lab.netcode.game.NetcodeCounters.Count;
import dev.rollscope.plugins.lab.netcode.peer.NetcodePeer;
import dev.rollscope.plugins.lab.netcode.wire.NetcodePacket;
import dev.rollscope.plugins.lab.netcode.wire.PacketType;
import dev.rollscope.plugins.lab.netcode.wire.VarintBuffer;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class NetcodeTest {
    private static MinimalGameMatch underWay(Consumer<LabMatchSettings.Builder> tuning) {
        MinimalGameMatch match = new MinimalGameMatch(400, tuning);
        match.run(4000);
        return match;
    }

    @Test
    void anotherGameCanSitOnIt() {
        MinimalGameMatch match = underWay(usual -> {});

        match.assertEndsInSync();
        assertThat(match.count(0, Count.ROLLBACKS)).isGreaterThan(100);
        assertThat(match.server.counters().get(Count.LATE_INPUTS)).isZero();
        assertThat(match.server.counters().get(Count.DIGESTS_CHECKED)).isEqualTo(3 * 4);
    }

    @Test
    void wideInputsAndALongBacklogStillFitInPackets() {
        MinimalGameMatch match = new MinimalGameMatch(1500, tuning -> {
            tuning.ringSize = 120;
            tuning.tickRate = 120;
        });
        match.run(3000);
        match.cut(1);
        match.run(1500);
        match.delay(1, 20);

        match.assertEndsInSync();
        assertThat(match.server.counters().get(Count.LARGEST_PACKET)).isBetween(1150L, 1199L);
        assertThat(match.count(1, Count.LARGEST_PACKET)).isBetween(1150L, 1199L);
    }

    @Test
    void theWindowCoversAShortLossAndOnlyALongOneNeedsAResend() {
        MinimalGameMatch match = underWay(usual -> {});
        for (int millis : List.of(120, 600)) {
            match.delayDown[0] = -1;
            match.run(millis);
            match.delayDown[0] = 20;
            match.run(1000);

            assertThat(match.server.counters().get(Count.RESENDS) > 0).isEqualTo(millis == 600);
        }
    }

    @Test
    void aClientStallsWhenItsRingIsFull() {
        MinimalGameMatch match = underWay(tuning -> tuning.ringSize = 8);
        match.cut(0);
        int confirmed = match.server.frame();
        match.run(1500);

        assertThat(match.clients.getFirst().frame()).isBetween(confirmed + 6, confirmed + 7);
        assertThat(match.count(0, Count.STALLED_UPDATES)).isGreaterThan(15);
        assertThat(match.count(0, Count.MOST_LIVE_SNAPSHOTS)).isEqualTo(8);
        match.delay(0, 20);
        match.assertEndsInSync();
        assertThat(match.count(0, Count.RECONNECTS)).isZero();
    }

    @Test
    void aClientWhoseInputsComeLateShortensItsStepAndThenRelaxes() {
        MinimalGameMatch match = new MinimalGameMatch(2000, tuning -> tuning.tickRate = 60);
        match.run(4000);
        match.delayUp[0] = 70;
        Set<Long> steps = new HashSet<>();
        long due = match.clients.getFirst().update(match.now);
        for (int millis = 0; millis < 1000; millis++) {
            match.run(1);
            long next = match.clients.getFirst().update(match.now - 1000);
            steps.add((next - due) / 100);
            due = next;
        }
        match.run(8000);
        long hurried = match.count(0, Count.HURRIED_UPDATES);
        long late = match.count(0, Count.LATE_INPUTS);
        match.run(1000);

        assertThat(steps).contains(152L);
        assertThat(hurried).isPositive().isEqualTo(match.count(0, Count.HURRIED_UPDATES));
        assertThat(late).isPositive().isEqualTo(match.count(0, Count.LATE_INPUTS));
    }

    @Test
    void aClientOnAWorseLinkRunsFurtherAhead() {
        MinimalGameMatch match = new MinimalGameMatch(400, usual -> {});
        match.delay(2, 200);
        match.run(10_000);

        assertThat(match.clients.get(2).frame() - match.clients.get(0).frame()).isBetween(3, 5);
        assertThat(match.clients.get(0).frame()).isGreaterThan(match.server.frame());
    }

    @Test
    void catchingUpIsCapped() {
        MinimalGameMatch match = underWay(tuning -> {
            tuning.rejoin = Rejoin.REPLAY;
            tuning.catchUpCap = 5;
        });
        match.cut(0);
        match.run(3000);
        match.delay(0, 20);
        int most = 0;
        for (int millis = 0; millis < 5000; millis++) {
            int before = match.clients.getFirst().frame();
            match.run(1);
            most = Math.max(most, match.clients.getFirst().frame() - before);
        }

        assertThat(most).isEqualTo(5);
        match.assertEndsInSync();
    }

    @Test
    void aBotGoesToTheClientWithTheFewestBotsAndTheLowestLatency() {
        MinimalGameMatch match = new MinimalGameMatch(400, tuning -> tuning.bots = BotHost.CLIENT);
        match.delay(1, 60);
        match.run(4000);
        match.cut(0);
        match.run(5000);

        assertThat(match.count(2, Count.BOT_INPUTS)).isGreaterThan(50);
        assertThat(match.count(1, Count.BOT_INPUTS)).isZero();
        assertThat(match.server.counters().get(Count.BOT_INPUTS)).isZero();
        match.cut(2);
        match.run(4000);
        assertThat(match.count(1, Count.BOT_INPUTS)).isGreaterThan(50);
        match.delay(0, 20);
        match.delay(2, 20);
        match.assertEndsInSync();
    }

    @Test
    void aClientThatRetriesTooFastIsToldWhenToComeBack() {
        MinimalGameMatch match = new MinimalGameMatch(100, usual -> {});
        match.delayDown[0] = -1;
        match.run(100);
        match.delayDown[0] = 20;
        match.run(800);

        assertThat(match.count(0, Count.LOGINS_DEFERRED)).isOne();
        assertThat(match.sent)
                .filteredOn(datagram -> datagram.up() && datagram.player() == 0)
                .hasSize(2);
        match.assertEndsInSync();
    }

    @Test
    void attributesReachOnlyWhomTheirModeNames() {
        MinimalGameMatch match = underWay(usual -> {});
        match.server.attributes().set(MinimalGameMatch.SECRET, 0, -42);
        match.server.attributes().set(MinimalGameMatch.READY, 0, 1);
        match.clients.get(1).attributes().set(MinimalGameMatch.MOTTO, 1, "加油");
        match.run(500);

        assertThat(match.clients)
                .map(client -> client.attributes().number(MinimalGameMatch.SECRET, 0))
                .containsExactly(-42L, 0L, 0L);
        assertThat(match.clients)
                .map(client -> client.attributes().has(MinimalGameMatch.READY, 0))
                .containsExactly(true, false, true);
        assertThat(match.clients)
                .map(client -> client.attributes().text(MinimalGameMatch.MOTTO, 1))
                .containsOnly("加油");
        assertThatThrownBy(() -> match.clients.getFirst().attributes().set(MinimalGameMatch.SECRET, 0, 1))
                .hasMessage("Only server may set players.0.secret.");
    }

    @Test
    void attributesSurviveLossAndReconnecting() {
        MinimalGameMatch match = underWay(usual -> {});
        for (int millis : List.of(300, 4000)) {
            match.cut(0);
            match.server.attributes().set(MinimalGameMatch.SECRET, 0, millis);
            match.clients.getFirst().attributes().set(MinimalGameMatch.MOTTO, 0, "after " + millis);
            match.run(millis);
            match.delay(0, 20);
            match.run(2000);

            assertThat(match.clients.getFirst().attributes().number(MinimalGameMatch.SECRET, 0))
                    .isEqualTo(millis);
            assertThat(match.clients.getLast().attributes().text(MinimalGameMatch.MOTTO, 0))
                    .isEqualTo("after " + millis);
        }
    }

    @Test
    void damagedRepeatedAndMisdirectedDatagramsAreDroppedAndCounted() {
        MinimalGameMatch match = underWay(usual -> {});
        SplittableRandom random = new SplittableRandom(1);
        List<MinimalGameMatch.Datagram> sound = match.sent.stream()
                .filter(MinimalGameMatch.Datagram::up)
                .limit(100)
                .toList();
        for (MinimalGameMatch.Datagram datagram : sound) {
            byte[] damaged = new byte[random.nextInt(1, datagram.bytes().limit() + 1)];
            datagram.bytes().get(0, damaged);
            damaged[random.nextInt(damaged.length)] ^= (byte) random.nextInt(1, 256);

            assertThat(match.server.receive(match.now, damaged, damaged.length)).isEqualTo(NetcodePeer.NOBODY);
            assertThat(match.deliver(datagram)).isEqualTo(NetcodePeer.NOBODY);
            assertThat(match.deliver(new MinimalGameMatch.Datagram(0, false, datagram.bytes())))
                    .isEqualTo(NetcodePeer.NOBODY);
        }

        assertThat(match.server.counters().get(Count.MALFORMED)).isEqualTo(100);
        assertThat(match.server.counters().get(Count.DUPLICATES)).isEqualTo(100);
        assertThat(match.count(0, Count.STRAY)).isEqualTo(100);
        match.assertEndsInSync();
    }

    @Test
    void nonsenseInASoundEnvelopeCrashesNobody() {
        SplittableRandom random = new SplittableRandom(2);
        NetcodePacket packet = new NetcodePacket();
        long malformed = 0;
        for (int round = 0; round < Integer.getInteger("rollscope.rounds", 80) / 8; round++) {
            MinimalGameMatch match = underWay(usual -> {});
            for (int sequence = 1000; sequence < 4000; sequence++) {
                PacketType kind = List.of(PacketType.values()).get(random.nextInt(PacketType.values().length));
                int player = random.nextInt(4);
                VarintBuffer body =
                        packet.begin(MinimalGameMatch.SESSION, kind, player, 1, sequence, random.nextInt(120));
                random.longs(random.nextInt(9))
                        .forEach(number ->
                                body.putVarint(number >>> (64 - random.nextInt(1, random.nextInt(8) == 0 ? 64 : 4))));
                packet.seal(0, random.nextInt(3));
                match.deliver(new MinimalGameMatch.Datagram(
                        player % 3, random.nextBoolean(), ByteBuffer.wrap(body.toArray())));
                match.run(1);
            }
            malformed += match.server.counters().get(Count.MALFORMED);

            assertThat(match.server.frame()).isGreaterThan(100);
        }
        assertThat(malformed).isGreaterThan(1000);
    }
}
