package dev.rollscope.plugins.lab.match.setup;

import dev.rollscope.plugins.lab.match.setup.InjectableFault.Planted;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings.BotHost;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings.ChannelPolicy;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings.Rejoin;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings.Saving;
import dev.rollscope.plugins.lab.netcode.game.IndexedRandomStream;
import dev.rollscope.plugins.lab.network.NetworkOutage;
import dev.rollscope.plugins.lab.network.NetworkProfile;
import dev.rollscope.session.io.UserException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Everything that decides a match. Make one with {@code LabMatchSettings.DEFAULT.with(b -> b.players = 5)}; what is out
 * of range throws {@link IllegalArgumentException} with a sentence for the user.
 *
 * @param minions the most that each team has at a time
 * @param staggered whether far-off minions take turns to think
 * @param faultPlayer null to let the seed choose
 * @param faultFrame null to let the seed choose, between a fifth and half of the way through
 * @param shakingPlayer the one who has camera shake switched on, if any
 */
public record LabMatchSettings(
        int players,
        int frames,
        long seed,
        NetworkProfile network,
        List<NetworkOutage> outages,
        NetcodeSettings netcode,
        int minions,
        boolean staggered,
        @Nullable InjectableFault fault,
        @Nullable Integer faultPlayer,
        @Nullable Integer faultFrame,
        @Nullable Integer shakingPlayer,
        LabLoggingSettings log)
        implements Serializable {

    public static final List<String> PLAYER_NAMES =
            List.of("ann", "bob", "cho", "dev", "eva", "fay", "gus", "hal", "ivy", "jun");
    public static final int MAX_FRAMES = 216_000;
    /** An outage long enough for both ends to time out. */
    public static final int DROP_MILLIS = 2500;

    public static final LabMatchSettings DEFAULT = new LabMatchSettings(
            3,
            1200,
            1,
            NetworkProfile.DEFAULT,
            List.of(),
            NetcodeSettings.DEFAULT,
            6,
            true,
            null,
            null,
            null,
            null,
            LabLoggingSettings.DEFAULT);

    public LabMatchSettings {
        NetcodeSettings.checkRange("The number of players", players, 2, PLAYER_NAMES.size());
        NetcodeSettings.checkRange("The number of frames", frames, 20, MAX_FRAMES);
        NetcodeSettings.checkRange("The number of minions", minions, 2, 200);
        outages = List.copyOf(outages);
        for (NetworkOutage outage : outages) {
            NetcodeSettings.checkRange("The player of an outage", outage.player(), 0, players - 1);
            NetcodeSettings.checkRange("The frame of an outage", outage.fromFrame(), 0, frames - 1);
        }
        if (fault == null && (faultPlayer != null || faultFrame != null)) {
            throw new IllegalArgumentException("A peer or frame is given for the fault, but no fault.");
        }
        if (faultPlayer != null) {
            NetcodeSettings.checkRange("The faulty player", faultPlayer, 0, players - 1);
        }
        if (faultFrame != null && fault == InjectableFault.START_STATE && faultFrame != 0) {
            throw new IllegalArgumentException("The start-state fault is always on frame 0.");
        }
        if (faultFrame != null && fault != InjectableFault.START_STATE) {
            NetcodeSettings.checkRange("The fault's frame", faultFrame, 1, frames - 1);
        }
        if (fault == InjectableFault.JOIN_STATE && netcode.rejoin() != Rejoin.SNAPSHOT) {
            throw new IllegalArgumentException("The join-state fault needs players to rejoin by snapshot.");
        }
    }

    /** A copy with changes, which are checked together. */
    public LabMatchSettings with(Consumer<Builder> changes) {
        Builder builder = new Builder(this);
        changes.accept(builder);
        return builder.build();
    }

    /** Like {@link #with}, for changes whose mistakes are the user's rather than a bug. */
    public LabMatchSettings withUserChanges(Consumer<Builder> changes) throws UserException {
        try {
            return with(changes);
        } catch (IllegalArgumentException e) {
            throw new UserException(String.valueOf(e.getMessage()));
        }
    }

    public Optional<Planted> plantedFault() {
        if (fault == null) {
            return Optional.empty();
        }
        IndexedRandomStream choice = IndexedRandomStream.derive(seed, fault.id());
        int frame = fault == InjectableFault.START_STATE ? 0 : frames / 5 + choice.at(1, frames / 2 - frames / 5);
        int player = faultPlayer != null ? faultPlayer : choice.at(2, players);
        return Optional.of(new Planted(fault, player, faultFrame != null ? faultFrame : frame));
    }

    /** Every setting, flat, to set by name. */
    public static final class Builder {
        public int players;
        public int frames;
        public long seed;
        public NetworkProfile network;
        public List<NetworkOutage> outages;
        public int tickRate;
        public int ringSize;
        public int inputDelay;
        public int fixedPrediction;
        public int catchUpCap;
        public int frameWindow;
        public Saving saving;
        public ChannelPolicy channels;
        public Rejoin rejoin;
        public BotHost bots;
        public int minions;
        public boolean staggered;
        public @Nullable InjectableFault fault;
        public @Nullable Integer faultPlayer;
        public @Nullable Integer faultFrame;
        public @Nullable Integer shakingPlayer;
        public boolean shipped;
        public int stateEvery;
        public boolean probes;
        public boolean packets;
        public boolean serverLog;
        public boolean gzip;
        public boolean measured;
        public String build;

        private Builder(LabMatchSettings from) {
            players = from.players;
            frames = from.frames;
            seed = from.seed;
            network = from.network;
            outages = from.outages;
            tickRate = from.netcode.tickRate();
            ringSize = from.netcode.ringSize();
            inputDelay = from.netcode.inputDelay();
            fixedPrediction = from.netcode.fixedPrediction();
            catchUpCap = from.netcode.catchUpCap();
            frameWindow = from.netcode.frameWindow();
            saving = from.netcode.saving();
            channels = from.netcode.channels();
            rejoin = from.netcode.rejoin();
            bots = from.netcode.bots();
            minions = from.minions;
            staggered = from.staggered;
            fault = from.fault;
            faultPlayer = from.faultPlayer;
            faultFrame = from.faultFrame;
            shakingPlayer = from.shakingPlayer;
            shipped = from.log.shipped();
            stateEvery = from.log.stateEvery();
            probes = from.log.probes();
            packets = from.log.packets();
            serverLog = from.log.server();
            gzip = from.log.gzip();
            measured = from.log.measured();
            build = from.log.build();
        }

        private LabMatchSettings build() {
            NetcodeSettings netcode = new NetcodeSettings(
                    tickRate,
                    ringSize,
                    inputDelay,
                    fixedPrediction,
                    catchUpCap,
                    frameWindow,
                    saving,
                    channels,
                    rejoin,
                    bots);
            LabLoggingSettings log =
                    new LabLoggingSettings(stateEvery, probes, packets, serverLog, gzip, measured, build, shipped);
            return new LabMatchSettings(
                    players,
                    frames,
                    seed,
                    network,
                    outages,
                    netcode,
                    minions,
                    staggered,
                    fault,
                    faultPlayer,
                    faultFrame,
                    shakingPlayer,
                    log);
        }
    }
}
