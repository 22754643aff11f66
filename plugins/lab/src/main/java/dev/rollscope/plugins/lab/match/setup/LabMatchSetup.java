package dev.rollscope.plugins.lab.match.setup;

import dev.rollscope.plugins.lab.arena.ArenaGame;
import dev.rollscope.plugins.lab.arena.ArenaScoreboard;
import dev.rollscope.plugins.lab.arena.state.ArenaBug;
import dev.rollscope.plugins.lab.arena.state.ArenaGameSettings;
import dev.rollscope.plugins.lab.netcode.config.AgreedMatchParameters;
import dev.rollscope.plugins.lab.netcode.config.NetcodeBug;
import dev.rollscope.plugins.lab.netcode.config.PeerLogConfig;
import dev.rollscope.plugins.lab.netcode.game.IndexedRandomStream;
import dev.rollscope.plugins.lab.netcode.wire.VarintBuffer;
import dev.rollscope.plugins.lab.network.NetworkEmulator;
import dev.rollscope.plugins.lab.network.NetworkOutage;
import dev.rollscope.recorder.Recorder;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Derives what each peer needs from the settings: the lobby, its bugs, its outages and its log's labels. */
public record LabMatchSetup(LabMatchSettings settings) {
    /** Written in every header, to tell the lab's logs from a real game's. */
    public static final String GAME = "rollscope lab arena";

    /** A key of {@code meta}. It and the others below are in the logs that can be replayed. */
    public static final String PLAYERS = "playerCount";

    private static final String TICK_RATE = "tickRate";
    private static final String MINIONS = "minions";
    private static final String STAGGERED = "staggered";
    private static final String CAMERA_SHAKE = "cameraShake";

    private static final List<String> PLATFORMS = List.of("windows-x64", "linux-x64", "macos-arm64");
    private static final String FUSING_PLATFORM = "android-arm64";
    private static final long SPARE_MICROS = 60_000_000;

    public long seedFor(String use) {
        return IndexedRandomStream.derive(settings.seed(), use).seed();
    }

    /** The server, and then each player. */
    public List<Integer> peers() {
        return IntStream.range(AgreedMatchParameters.SERVER, settings.players())
                .boxed()
                .toList();
    }

    public AgreedMatchParameters lobby() {
        // Matches that are played differently get different ids, so that their logs are never paired.
        // The id is in every log, so these records are hashed under fixed names, and without the options that are off.
        int session = settings.with(plain -> plain.gzip = false)
                .toString()
                .replace("LabMatchSettings[", "MatchSettings[")
                .replace("LabLoggingSettings[", "LogSettings[")
                .replace("NetworkProfile[", "Network[")
                .replace("Channels[", "Access[")
                .replace("LinkConditions[", "Conditions[")
                .replace("NetworkOutage[", "Outage[")
                .replace("NetcodeSettings[", "Tuning[")
                .replace(", shakingPlayer=null", "")
                .replace(", shipped=false", "")
                .hashCode();
        return new AgreedMatchParameters(
                "lab-" + settings.seed() + "-" + HexFormat.of().toHexDigits(session),
                session,
                LabMatchSettings.PLAYER_NAMES.subList(0, settings.players()),
                settings.frames(),
                settings.netcode(),
                ArenaScoreboard.schema(settings.players()));
    }

    public NetworkEmulator newEmulator() {
        return new NetworkEmulator(settings.network(), settings.players(), seedFor("network"));
    }

    public ArenaGameSettings rules() {
        return new ArenaGameSettings(
                settings.players(), settings.netcode().tickRate(), settings.minions(), settings.staggered());
    }

    /** Loads a snapshot into a new arena without bugs. */
    public ArenaGame arenaOf(byte[] snapshot) {
        ArenaGame arena = new ArenaGame(rules(), AgreedMatchParameters.SERVER, ArenaBug.NONE, false);
        arena.load(new VarintBuffer().putBytes(snapshot, 0, snapshot.length));
        return arena;
    }

    public ArenaBug arenaBug(int peer) {
        boolean variant = seedFor("variant") < 0;
        return settings.plantedFault()
                .map(planted -> new ArenaBug(
                        planted.fault().inGame,
                        planted.player() == peer ? planted.fromFrame() : ArenaBug.NEVER,
                        variant))
                .orElse(ArenaBug.NONE);
    }

    public NetcodeBug netcodeBug() {
        return settings.plantedFault()
                .map(planted -> new NetcodeBug(planted.fault().inNetcode, planted.player(), planted.fromFrame()))
                .orElse(NetcodeBug.NONE);
    }

    public List<NetworkOutage> outages() {
        Stream<NetworkOutage> forJoining = settings.plantedFault().stream()
                .filter(planted -> planted.fault() == InjectableFault.JOIN_STATE)
                .map(planted -> new NetworkOutage(planted.player(), planted.fromFrame(), LabMatchSettings.DROP_MILLIS));
        return Stream.concat(settings.outages().stream(), forJoining).toList();
    }

    /** When to give up on a match. Rejoining by replay at the lowest catch-up cap can take as long as the match. */
    public long timeoutMicros() {
        long lost =
                outages().stream().mapToLong(outage -> 1000L * outage.millis()).sum();
        return 3L * settings.frames() * settings.netcode().tickMicros() + lost + SPARE_MICROS;
    }

    public PeerLogConfig logConfig(int peer, @Nullable Recorder recorder) {
        LabLoggingSettings log = settings.log();
        Map<String, String> meta = new HashMap<>(Map.of(
                "game", GAME,
                "build", has(peer, InjectableFault.START_STATE) ? log.build() + "+mod" : log.build(),
                "platform", platform(peer),
                "seed", Long.toString(settings.seed()),
                "network", settings.network().name()));
        if (log.shipped() || settings.shakingPlayer() != null) {
            meta.putAll(Map.of(
                    PLAYERS, Integer.toString(settings.players()),
                    TICK_RATE, Integer.toString(settings.netcode().tickRate()),
                    MINIONS, Integer.toString(settings.minions()),
                    STAGGERED, Boolean.toString(settings.staggered()),
                    CAMERA_SHAKE, Boolean.toString(shakesCamera(peer))));
        }
        return new PeerLogConfig(
                recorder, meta, log.stateEvery(), log.probes(), log.packets(), log.measured(), log.shipped());
    }

    /** The setup that {@link #logConfig} described for this peer. No log names a fault, so it has none. */
    public static LabMatchSetup fromMeta(int peer, UnaryOperator<String> meta) {
        return new LabMatchSetup(LabMatchSettings.DEFAULT.with(match -> {
            match.seed = Long.parseLong(meta.apply("seed"));
            match.players = Integer.parseInt(meta.apply(PLAYERS));
            match.tickRate = Integer.parseInt(meta.apply(TICK_RATE));
            match.minions = Integer.parseInt(meta.apply(MINIONS));
            match.staggered = Boolean.parseBoolean(meta.apply(STAGGERED));
            match.shakingPlayer = Boolean.parseBoolean(meta.apply(CAMERA_SHAKE)) ? peer : null;
        }));
    }

    public ArenaGame newArena(int peer) {
        return new ArenaGame(rules(), peer, arenaBug(peer), shakesCamera(peer));
    }

    private boolean shakesCamera(int peer) {
        return Objects.equals(settings.shakingPlayer(), peer);
    }

    /** The platform that a peer pretends to run on. */
    private String platform(int peer) {
        if (has(peer, InjectableFault.FLOAT_DRIFT)) {
            return FUSING_PLATFORM;
        }
        int drawn = IndexedRandomStream.derive(settings.seed(), "platform").at(peer, PLATFORMS.size());
        return peer == AgreedMatchParameters.SERVER ? "linux-x64" : PLATFORMS.get(drawn);
    }

    private boolean has(int peer, InjectableFault fault) {
        return settings.plantedFault()
                .filter(planted -> planted.fault() == fault && planted.player() == peer)
                .isPresent();
    }
}
