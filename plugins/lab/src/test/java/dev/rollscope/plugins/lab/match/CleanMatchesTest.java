package dev.rollscope.plugins.lab.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollscope.plugins.lab.match.setup.LabMatchSettings;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings.BotHost;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings.ChannelPolicy;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings.Rejoin;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings.Saving;
import dev.rollscope.plugins.lab.netcode.game.NetcodeCounters.Count;
import dev.rollscope.plugins.lab.network.NetworkOutage;
import dev.rollscope.plugins.lab.network.NetworkProfile;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CleanMatchesTest {
    private static final int SEEDS = Integer.getInteger("lab.seeds", 2);
    private static final LabMatchSettings SHORT = LabMatchSettings.DEFAULT.with(match -> match.frames = 300);

    @TempDir
    Path folder;

    private static <T> T anyOf(List<T> choices, SplittableRandom random) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Any choices at all, with outages that may overlap each other, the start or the end. */
    private static LabMatchSettings anyMatch(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        return SHORT.with(match -> {
            match.seed = seed;
            match.players = random.nextInt(2, random.nextInt(4) == 0 ? 11 : 5);
            match.network = anyOf(NetworkProfile.NAMED, random);
            match.tickRate = anyOf(List.of(10, 20, 20, 30, 60), random);
            match.ringSize = random.nextInt(4, 40);
            match.inputDelay = random.nextInt(Math.min(5, match.ringSize - 1));
            match.fixedPrediction = random.nextBoolean() ? 0 : random.nextInt(match.ringSize - 1);
            match.catchUpCap = random.nextInt(2, 80);
            match.frameWindow = random.nextInt(1, 8);
            match.saving = anyOf(List.of(Saving.values()), random);
            match.channels = anyOf(List.of(ChannelPolicy.values()), random);
            match.rejoin = anyOf(List.of(Rejoin.values()), random);
            match.bots = anyOf(List.of(BotHost.values()), random);
            match.staggered = random.nextBoolean();
            match.stateEvery = anyOf(List.of(0, 1, 7), random);
            match.outages = Stream.generate(() -> new NetworkOutage(
                            random.nextInt(match.players), random.nextInt(match.frames), random.nextInt(100, 5000)))
                    .limit(random.nextInt(4))
                    .toList();
        });
    }

    @Test
    void anyChoicesAndOutagesEndInSync() {
        for (int seed = 0; seed < 60 * SEEDS; seed++) {
            LabMatchResult result = LabMatchRunner.play(anyMatch(seed), LabProgressListener.NONE);

            assertThat(result.outcome()).as("%s", result.settings()).isEqualTo(LabMatchResult.Outcome.IN_SYNC);
            assertThat(result.serverDetectedFrame()).isEmpty();
            assertThat(result.largest(Count.LARGEST_PACKET)).isLessThan(1200);
            assertThat(result.largest(Count.MALFORMED) + result.largest(Count.STRAY))
                    .isZero();
            assertThat(result.largest(Count.MOST_LIVE_SNAPSHOTS))
                    .isLessThanOrEqualTo(result.settings().netcode().ringSize());
        }
    }

    @Test
    void theirLogsAreInSyncToo() throws Exception {
        for (int seed = 1000; seed < 1000 + 5 * SEEDS; seed++) {
            RecordedLabMatch.play(anyMatch(seed), folder).assertClean();
        }
    }

    @Test
    void aPlayerWhoDropsIsDrivenByABotAndComesBackEitherWay() throws Exception {
        for (Rejoin way : Rejoin.values()) {
            RecordedLabMatch match = RecordedLabMatch.play(
                    SHORT.with(dropped -> {
                        dropped.rejoin = way;
                        dropped.outages = List.of(new NetworkOutage(1, 100, 4000));
                    }),
                    folder);
            LabPeerResult bob = match.result().clients().get(1);

            match.assertClean();
            assertThat(bob.count(Count.RECONNECTS)).isOne();
            assertThat(bob.count(Count.CATCH_UP_FRAMES) > 180).isEqualTo(way == Rejoin.REPLAY);
            assertThat(match.result().server().count(Count.BOT_INPUTS)).isBetween(40L, 90L);
            assertThat(Files.readString(folder.resolve("server.jsonl")))
                    .contains(
                            "\"disconnect\"", "\"ai-takeover\"", "\"reconnect\"", "\"ai-release\"", "\"input-filled\"");
        }
    }

    @Test
    void aPlayerWhoComesBackAfterTheEndStillGetsTheResult() throws Exception {
        RecordedLabMatch.play(SHORT.with(match -> match.outages = List.of(new NetworkOutage(0, 260, 5000))), folder)
                .assertClean();
    }

    @Test
    void theLogHasEveryRecordTypeButAGap() throws Exception {
        LabMatchRunner.record(
                SHORT.with(match -> match.outages = List.of(new NetworkOutage(0, 50, 1500))),
                folder,
                LabProgressListener.NONE);
        String log = Files.readString(folder.resolve("ann.jsonl"));

        assertThat(Pattern.compile("(?m)^\\{\"type\":\"(\\w+)\"")
                        .matcher(log)
                        .results()
                        .map(type -> type.group(1))
                        .distinct())
                .containsExactlyInAnyOrder(
                        "header", "input", "restore", "snapshot", "packet", "sync", "metric", "mark", "end");
        assertThat(log)
                .contains("\"times\":\"modelled\"", "\"hit\"", "\"kill\"", "\"spawn\"", "\"zones\"", "\"probes\"");
        assertThat(log).contains("\"stall\"", "\"resume\"").doesNotContain("\"reconnect\"");
    }

    @Test
    void theSameSeedGivesTheSameBytes() throws Exception {
        LabMatchSettings settings = SHORT.with(match -> {
            match.gzip = true;
            match.outages = List.of(new NetworkOutage(2, 80, 3000));
        });
        LabMatchRunner.record(settings, folder.resolve("first"), LabProgressListener.NONE);
        LabMatchRunner.record(settings, folder.resolve("again"), LabProgressListener.NONE);

        assertThat(Stream.of(folder.resolve("first").toFile().listFiles()).map(File::toPath))
                .hasSize(4)
                .allSatisfy(log -> assertThat(log)
                        .hasSameBinaryContentAs(folder.resolve("again").resolve(log.getFileName())));
    }

    @Test
    void neitherLoggingNorMeasuringChangesTheMatch() throws Exception {
        LabMatchResult plain = LabMatchRunner.play(SHORT, LabProgressListener.NONE);
        LabMatchResult logged =
                LabMatchRunner.record(SHORT.with(match -> match.measured = true), folder, LabProgressListener.NONE);
        LabMatchResult other = LabMatchRunner.play(SHORT.with(match -> match.seed++), LabProgressListener.NONE);

        assertThat(logged.server().hasSnapshotsOf(plain.server())).isTrue();
        assertThat(logged.sumOverClients(Count.PASSES)).isEqualTo(plain.sumOverClients(Count.PASSES));
        assertThat(other.server().hasSnapshotsOf(plain.server())).isFalse();
        assertThat(Files.readString(folder.resolve("ann.jsonl"))).contains("\"times\":\"measured\"", "\"allocBytes\"");
    }

    @Test
    void aCancelledMatchLeavesNoLogs() {
        assertThatThrownBy(() -> LabMatchRunner.record(SHORT, folder, fraction -> {
                    if (fraction >= 0.5) {
                        throw new CancellationException();
                    }
                }))
                .isInstanceOf(CancellationException.class);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void logsAreNeverOverwritten() throws Exception {
        Path earlier = Files.writeString(folder.resolve("jun.jsonl.gz"), "mine");

        assertThatThrownBy(() -> LabMatchRunner.record(SHORT, folder, LabProgressListener.NONE))
                .hasMessageContaining("already exists");
        assertThat(folder.toFile().list()).containsExactly("jun.jsonl.gz");
        assertThat(earlier).hasContent("mine");
    }
}
