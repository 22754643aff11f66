package dev.rollscope.plugins.lab.match;

import dev.rollscope.plugins.lab.arena.ArenaBots;
import dev.rollscope.plugins.lab.arena.ArenaGame;
import dev.rollscope.plugins.lab.arena.ArenaScoreboard;
import dev.rollscope.plugins.lab.arena.state.ArenaGameSettings;
import dev.rollscope.plugins.lab.match.setup.LabMatchSetup;
import dev.rollscope.plugins.lab.netcode.client.RollbackClient;
import dev.rollscope.plugins.lab.netcode.config.AgreedMatchParameters;
import dev.rollscope.plugins.lab.netcode.game.IndexedRandomStream;
import dev.rollscope.plugins.lab.netcode.game.NetcodePeerDependencies;
import dev.rollscope.plugins.lab.netcode.peer.NetcodePeer;
import dev.rollscope.plugins.lab.netcode.server.LockstepServer;
import dev.rollscope.plugins.lab.netcode.wire.VarintBuffer;
import dev.rollscope.plugins.lab.network.NetworkEmulator;
import dev.rollscope.plugins.lab.network.NetworkOutage;
import dev.rollscope.recorder.Line;
import dev.rollscope.recorder.Recorder;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Wires one netcode peer to its arena, bots, log and network emulator, and collects its result. */
final class LabPeerHarness implements NetcodePeerDependencies.PassListener {
    private final LabMatchSetup setup;
    private final AgreedMatchParameters lobby;
    private final int self;
    private final NetworkEmulator emulator;
    private final NetworkOutage[] outages;
    private final @Nullable Recorder recorder;
    private final ArenaGame arena;
    private final NetcodePeer peer;
    private final long[] latestDigests;
    private final long[] settledDigests;
    private final long[] frameNanos;

    /** Real peers' clocks disagree, so these do too. */
    private final long clockOffset;

    private long now;
    private int published = -1;

    LabPeerHarness(LabMatchSetup setup, int self, NetworkEmulator emulator, @Nullable Recorder recorder) {
        this.setup = setup;
        lobby = setup.lobby();
        this.self = self;
        this.emulator = emulator;
        this.recorder = recorder;
        outages = setup.outages().toArray(NetworkOutage[]::new);
        clockOffset = new IndexedRandomStream(setup.seedFor("clocks")).at(self, 5_000_000);
        arena = setup.newArena(self);
        latestDigests = new long[lobby.frames()];
        settledDigests = new long[lobby.frames()];
        frameNanos = new long[lobby.frames()];
        ArenaBots bots = new ArenaBots(arena, setup.seedFor("bots" + self));
        NetcodePeerDependencies host = new NetcodePeerDependencies(
                arena, bots, this::send, setup.logConfig(self, recorder), this, setup.netcodeBug());
        peer = self == AgreedMatchParameters.SERVER
                ? new LockstepServer(lobby, setup.seedFor("game"), host)
                : new RollbackClient(lobby, self, host);
    }

    NetcodePeer peer() {
        return peer;
    }

    /** Returns when to call again. */
    long update(long time) {
        now = time;
        long next = peer.update(now + clockOffset) - clockOffset;
        if (self != AgreedMatchParameters.SERVER && !peer.attributes().has(ArenaScoreboard.NAME, self)) {
            peer.attributes().set(ArenaScoreboard.NAME, self, lobby.nameOf(self));
        }
        publishScores();
        return next;
    }

    int receive(long time, byte[] data, int length) {
        now = time;
        int sender = peer.receive(now + clockOffset, data, length);
        publishScores();
        return sender;
    }

    /** The digest includes the game's hash, since a false hash mismatch ends a match just as a true one does. */
    @Override
    public void simulated(int frame, long nanos) {
        latestDigests[frame] = (arena.digest() + IndexedRandomStream.mix(arena.hash())) | 1;
        frameNanos[frame] = nanos;
    }

    @Override
    public void settled(int frame) {
        if (settledDigests[frame] == LabPeerResult.UNSETTLED) {
            settledDigests[frame] = latestDigests[frame];
        }
    }

    private void publishScores() {
        if (self == AgreedMatchParameters.SERVER && peer.frame() > published) {
            published = peer.frame();
            ArenaScoreboard.publish(arena, peer.attributes());
        }
    }

    private boolean send(int player, int channel, byte[] data, int length) {
        long tick = lobby.settings().tickMicros();
        for (NetworkOutage outage : outages) {
            if (outage.player() == player && outage.covers(peer.matchTime(now + clockOffset), tick)) {
                return false;
            }
        }
        return emulator.send(now, player, channel, self != AgreedMatchParameters.SERVER, data, length);
    }

    /** Ends the log with the snapshots that were kept. */
    LabPeerResult finish() {
        SortedMap<Integer, byte[]> shared = new TreeMap<>();
        peer.keptSnapshots().forEach((frame, bytes) -> {
            ArenaGame kept = setup.arenaOf(bytes);
            // A frame that came in the server's snapshot was never simulated here.
            if (recorder != null
                    && !setup.settings().log().shipped()
                    && latestDigests[frame] != LabPeerResult.UNSETTLED) {
                Line snapshot = recorder.snapshot(frame);
                kept.logWriter().state(snapshot);
                snapshot.write();
            }
            kept.forgetLocalState();
            VarintBuffer withoutLocalKeys = new VarintBuffer();
            kept.save(withoutLocalKeys);
            shared.put(frame, withoutLocalKeys.toArray());
        });
        long[] teamKills = new long[2];
        for (int player = 0; player < lobby.players(); player++) {
            teamKills[ArenaGameSettings.teamOf(player)] += peer.attributes().number(ArenaScoreboard.KILLS, player);
        }
        return new LabPeerResult(
                lobby.nameOf(self),
                peer.counters(),
                peer.finished(),
                settledDigests,
                frameNanos,
                shared,
                teamKills,
                peer instanceof LockstepServer server ? server.hashMismatchFrame() : null,
                peer instanceof LockstepServer server ? server.attributeBugFrame() : null);
    }
}
