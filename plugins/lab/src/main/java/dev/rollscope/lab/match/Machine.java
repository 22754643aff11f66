package dev.rollscope.lab.match;

import dev.rollscope.lab.arena.Arena;
import dev.rollscope.lab.arena.Bots;
import dev.rollscope.lab.arena.Scoreboard;
import dev.rollscope.lab.netcode.Buffer;
import dev.rollscope.lab.netcode.Host;
import dev.rollscope.lab.netcode.Lobby;
import dev.rollscope.lab.netcode.RandomStream;
import dev.rollscope.lab.netcode.client.Client;
import dev.rollscope.lab.netcode.peer.Peer;
import dev.rollscope.lab.netcode.server.Server;
import dev.rollscope.lab.network.Emulator;
import dev.rollscope.lab.network.Outage;
import dev.rollscope.recorder.Line;
import dev.rollscope.recorder.Recorder;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One peer with all that it runs on: an arena, bots, a witness, perhaps a log, and its way out through an emulator. */
final class Machine {
    private final Setup setup;
    private final Lobby lobby;
    private final int self;
    private final Emulator emulator;
    private final Outage[] outages;
    private final @Nullable Recorder recorder;
    private final Arena arena;
    private final Witness witness;
    private final Peer peer;
    /** Peers' clocks do not agree, as real ones do not. */
    private final long clockOffset;

    private long now;
    private int published = -1;

    Machine(Setup setup, Lobby lobby, int self, Emulator emulator, @Nullable Recorder recorder) {
        this.setup = setup;
        this.lobby = lobby;
        this.self = self;
        this.emulator = emulator;
        this.recorder = recorder;
        outages = setup.outages().toArray(Outage[]::new);
        clockOffset = new RandomStream(setup.seedFor("clocks")).at(self, 5_000_000);
        arena = new Arena(setup.rules(), self, setup.arenaBug(self));
        witness = new Witness(arena, lobby.frames());
        Bots bots = new Bots(arena, setup.seedFor("bots" + self));
        Host host = new Host(arena, bots, this::send, setup.recording(self, recorder), witness, setup.netcodeBug());
        peer = self == Lobby.SERVER ? new Server(lobby, setup.seedFor("game"), host) : new Client(lobby, self, host);
    }

    Peer peer() {
        return peer;
    }

    /** Returns when to call again. */
    long update(long time) {
        now = time;
        long next = peer.update(now + clockOffset) - clockOffset;
        if (self != Lobby.SERVER && !peer.attributes().has(Scoreboard.NAME, self)) {
            peer.attributes().set(Scoreboard.NAME, self, lobby.nameOf(self));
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

    private void publishScores() {
        if (self == Lobby.SERVER && peer.frame() > published) {
            published = peer.frame();
            Scoreboard.publish(arena, peer.attributes());
        }
    }

    private boolean send(int player, int channel, byte[] data, int length) {
        for (Outage outage : outages) {
            if (outage.player() == player
                    && outage.covers(
                            peer.matchTime(now + clockOffset), lobby.tuning().tickMicros())) {
                return false;
            }
        }
        return emulator.send(now, player, channel, self != Lobby.SERVER, data, length);
    }

    /** Ends the log with the snapshots that were kept. */
    PeerAccount finish() {
        SortedMap<Integer, byte[]> shared = new TreeMap<>();
        peer.keptSnapshots().forEach((frame, bytes) -> {
            Arena kept = setup.arenaOf(bytes);
            if (recorder != null && witness.hasRun(frame)) {
                Line snapshot = recorder.snapshot(frame);
                kept.narrator().state(snapshot);
                snapshot.write();
            }
            kept.forgetLocalState();
            Buffer withoutLocalKeys = new Buffer();
            kept.save(withoutLocalKeys);
            shared.put(frame, withoutLocalKeys.toArray());
        });
        return new PeerAccount(lobby, self, peer, witness, shared);
    }
}
