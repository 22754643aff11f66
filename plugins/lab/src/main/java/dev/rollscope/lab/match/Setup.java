package dev.rollscope.lab.match;

import dev.rollscope.lab.arena.Arena;
import dev.rollscope.lab.arena.ArenaBug;
import dev.rollscope.lab.arena.ArenaRules;
import dev.rollscope.lab.arena.Scoreboard;
import dev.rollscope.lab.netcode.Buffer;
import dev.rollscope.lab.netcode.Lobby;
import dev.rollscope.lab.netcode.NetcodeBug;
import dev.rollscope.lab.netcode.RandomStream;
import dev.rollscope.lab.netcode.Recording;
import dev.rollscope.lab.network.Outage;
import dev.rollscope.recorder.Recorder;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What follows from the settings for each peer: the lobby, its bugs, its outages and its log's labels. */
record Setup(MatchSettings settings) {
    /** In every header, which tells the lab's logs from those of a game. */
    static final String GAME = "rollscope lab arena";

    private static final List<String> PLATFORMS = List.of("windows-x64", "linux-x64", "macos-arm64");
    private static final String FUSING_PLATFORM = "android-arm64";
    private static final long SPARE_MICROS = 60_000_000;

    long seedFor(String use) {
        return RandomStream.derive(settings.seed(), use).seed();
    }

    /** The server, and then each player. */
    List<Integer> peers() {
        return IntStream.range(Lobby.SERVER, settings.players()).boxed().toList();
    }

    Lobby lobby() {
        // Matches that are played differently get different ids, so that their logs are never paired.
        int session = settings.with(plain -> plain.gzip = false).toString().hashCode();
        return new Lobby(
                "lab-" + settings.seed() + "-" + HexFormat.of().toHexDigits(session),
                session,
                MatchSettings.PLAYER_NAMES.subList(0, settings.players()),
                settings.frames(),
                settings.netcode(),
                Scoreboard.schema(settings.players()));
    }

    ArenaRules rules() {
        return new ArenaRules(
                settings.players(), settings.netcode().tickRate(), settings.minions(), settings.staggered());
    }

    /** An arena without bugs that holds a snapshot. */
    Arena arenaOf(byte[] snapshot) {
        Arena arena = new Arena(rules(), Lobby.SERVER, ArenaBug.NONE);
        arena.load(new Buffer().putBytes(snapshot, 0, snapshot.length));
        return arena;
    }

    ArenaBug arenaBug(int peer) {
        return settings.plantedFault()
                .map(planted -> {
                    ArenaBug bug = new ArenaBug(planted.fault().inGame, planted.fromFrame(), seedFor("variant") < 0);
                    return planted.player() == peer ? bug : bug.dormant();
                })
                .orElse(ArenaBug.NONE);
    }

    NetcodeBug netcodeBug() {
        return settings.plantedFault()
                .map(planted -> new NetcodeBug(planted.fault().inNetcode, planted.player(), planted.fromFrame()))
                .orElse(NetcodeBug.NONE);
    }

    List<Outage> outages() {
        Stream<Outage> forJoining = settings.plantedFault().stream()
                .filter(planted -> planted.fault() == Fault.JOIN_STATE)
                .map(planted -> new Outage(planted.player(), planted.fromFrame(), MatchSettings.DROP_MILLIS));
        return Stream.concat(settings.outages().stream(), forJoining).toList();
    }

    /** When to give up on a match that does not end. A replay at the lowest cap takes as long as the match again. */
    long patienceMicros() {
        long lost =
                outages().stream().mapToLong(outage -> 1000L * outage.millis()).sum();
        return 3L * settings.frames() * settings.netcode().tickMicros() + lost + SPARE_MICROS;
    }

    Recording recording(int peer, @Nullable Recorder recorder) {
        LogSettings log = settings.log();
        Map<String, String> meta = Map.of(
                "game", GAME,
                "build", has(peer, Fault.START_STATE) ? log.build() + "+mod" : log.build(),
                "platform", platform(peer),
                "seed", Long.toString(settings.seed()),
                "network", settings.network().name());
        return new Recording(recorder, meta, log.stateEvery(), log.probes(), log.packets(), log.measured());
    }

    /** The platform that a peer plays the part of. */
    private String platform(int peer) {
        if (has(peer, Fault.FLOAT_DRIFT)) {
            return FUSING_PLATFORM;
        }
        int drawn = RandomStream.derive(settings.seed(), "platform").at(peer, PLATFORMS.size());
        return peer == Lobby.SERVER ? "linux-x64" : PLATFORMS.get(drawn);
    }

    private boolean has(int peer, Fault fault) {
        return settings.plantedFault()
                .filter(planted -> planted.fault() == fault && planted.player() == peer)
                .isPresent();
    }
}
