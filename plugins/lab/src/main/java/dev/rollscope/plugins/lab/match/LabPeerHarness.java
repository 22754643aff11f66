package dev.rollscope.plugins.lab.match;

import dev.rollscope.plugins.lab.arena.ArenaBots;
import dev.rollscope.plugins.lab.arena.ArenaGame;
import dev.rollscope.plugins.lab.arena.ArenaScoreboard;
import dev.rollscope.plugins.lab.match.setup.LabMatchSetup;
import dev.rollscope.plugins.lab.netcode.client.RollbackClient;
import dev.rollscope.plugins.lab.netcode.config.MatchLobby;
import dev.rollscope.plugins.lab.netcode.game.IndexedRandomStream;
import dev.rollscope.plugins.lab.netcode.game.PeerEnvironment;
import dev.rollscope.plugins.lab.netcode.peer.NetcodePeer;
import dev.rollscope.plugins.lab.netcode.server.LockstepServer;
import dev.rollscope.plugins.lab.netcode.wire.VarintBuffer;
import dev.rollscope.plugins.lab.network.NetworkEmulator;
import dev.rollscope.plugins.lab.network.Outage;
import dev.rollscope.recorder.Line;
import dev.rollscope.recorder.Recorder;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One peer with all that it runs on: an arena, bots, a witness, perhaps a log, and its way out through an emulator. */
public final class LabPeerHarness {
    private final LabMatchSetup setup;
    private final MatchLobby lobby;
    private final int self;
    private final NetworkEmulator emulator;
    private final Outage[] outages;
    private final @Nullable Recorder recorder;
    private final ArenaGame arena;
    private final FrameDigestTracker tracker;
    private final NetcodePeer peer;
    /** Peers' clocks do not agree, as real ones do not. */
    private final long clockOffset;

    private long now;
    private int published = -1;

    public LabPeerHarness(
            LabMatchSetup setup, MatchLobby lobby, int self, NetworkEmulator emulator, @Nullable Recorder recorder) {
        this.setup = setup;
        this.lobby = lobby;
        this.self = self;
        this.emulator = emulator;
        this.recorder = recorder;
        outages = setup.outages().toArray(Outage[]::new);
        clockOffset = new IndexedRandomStream(setup.seedFor("clocks")).at(self, 5_000_000);
        arena = new ArenaGame(setup.rules(), self, setup.arenaBug(self));
        tracker = new FrameDigestTracker(arena, lobby.frames());
        ArenaBots bots = new ArenaBots(arena, setup.seedFor("bots" + self));
        PeerEnvironment host = new PeerEnvironment(
                arena, bots, this::send, setup.recording(self, recorder), tracker, setup.netcodeBug());
        peer = self == MatchLobby.SERVER
                ? new LockstepServer(lobby, setup.seedFor("game"), host)
                : new RollbackClient(lobby, self, host);
    }

    public NetcodePeer peer() {
        return peer;
    }

    /** Returns when to call again. */
    public long update(long time) {
        now = time;
        long next = peer.update(now + clockOffset) - clockOffset;
        if (self != MatchLobby.SERVER && !peer.attributes().has(ArenaScoreboard.NAME, self)) {
            peer.attributes().set(ArenaScoreboard.NAME, self, lobby.nameOf(self));
        }
        publishScores();
        return next;
    }

    public int receive(long time, byte[] data, int length) {
        now = time;
        int sender = peer.receive(now + clockOffset, data, length);
        publishScores();
        return sender;
    }

    private void publishScores() {
        if (self == MatchLobby.SERVER && peer.frame() > published) {
            published = peer.frame();
            ArenaScoreboard.publish(arena, peer.attributes());
        }
    }

    private boolean send(int player, int channel, byte[] data, int length) {
        for (Outage outage : outages) {
            if (outage.player() == player
                    && outage.covers(
                            peer.matchTime(now + clockOffset), lobby.settings().tickMicros())) {
                return false;
            }
        }
        return emulator.send(now, player, channel, self != MatchLobby.SERVER, data, length);
    }

    /** Ends the log with the snapshots that were kept. */
    public LabPeerResult finish() {
        SortedMap<Integer, byte[]> shared = new TreeMap<>();
        peer.keptSnapshots().forEach((frame, bytes) -> {
            ArenaGame kept = setup.arenaOf(bytes);
            if (recorder != null && tracker.hasRun(frame)) {
                Line snapshot = recorder.snapshot(frame);
                kept.logWriter().state(snapshot);
                snapshot.write();
            }
            kept.forgetLocalState();
            VarintBuffer withoutLocalKeys = new VarintBuffer();
            kept.save(withoutLocalKeys);
            shared.put(frame, withoutLocalKeys.toArray());
        });
        return new LabPeerResult(lobby, self, peer, tracker, shared);
    }
}
