package dev.rollscope.adapters.godot;

import dev.rollscope.adapters.godot.variant.GodotLogDialect;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;

/** Plays the addon's protocol over a jittery network, and keeps each peer's log and its true mispredictions. */
public final class GodotMatchSimulator {
    public static final int DELAY = 2;
    private static final double STEP_MS = 1_000.0 / 60;

    private record Message(int due, int from, int newestTick, int acknowledged) {}

    private final Random network;
    private final int players;
    private final List<Peer> peers = new ArrayList<>();

    /** Ids count from 1, players first. Each peer's clock is {@code skewMs} ahead of the one before. */
    public GodotMatchSimulator(long seed, int players, int spectators, int ticks, long skewMs) {
        this.network = new Random(seed);
        this.players = players;
        for (int id = 1; id <= players + spectators; id++) {
            peers.add(new Peer(id, 1_700_000_000_000L + (id - 1) * skewMs, players + spectators));
        }
        for (int tick = 1 - DELAY; tick <= ticks; tick++) {
            for (Peer peer : peers) {
                peer.receive(tick);
                peer.step(tick);
            }
        }
    }

    public GodotLogFixture log(int id) {
        return peers.get(id - 1).log;
    }

    /** Each misprediction in the first pass of a tick, as "tick player". */
    public Set<String> misses(int id) {
        return peers.get(id - 1).misses;
    }

    /** 0 is idle. */
    private static int button(int tick, int player) {
        return tick < 1 ? 0 : (tick + 3 * player) / 11 % 3;
    }

    /** Two states whose Godot 4 hashes are known from the engine, with a local key that differs between peers. */
    public static GodotTestVariant state(long tick, int peer) {
        GodotTestVariant.Dictionary node = GodotTestVariant.dictionary().put("_flash", 1_000 * tick + peer);
        GodotTestVariant.Dictionary move = GodotTestVariant.dictionary()
                .put(GodotTestVariant.stringName("_"), GodotTestVariant.of("Vector2"))
                .put("x", GodotTestVariant.real(1))
                .put("y", GodotTestVariant.real(0));
        boolean even = tick % 2 == 0;
        return GodotTestVariant.dictionary()
                .put("/root/Main/Player2", even ? node.put("dash", GodotTestVariant.of(true)) : node.put("move", move))
                .put("$", even ? 4_121_930_972L : 2_000_411_748L);
    }

    private final class Peer {
        private final int id;
        private final long clock;
        private final GodotLogFixture log;
        private final List<Message> inbox = new ArrayList<>();
        private final int[] received;
        private final int[] acknowledged;
        private final Set<String> misses = new TreeSet<>();
        private int complete;
        private int stated = -1;
        private int rollback;

        Peer(int id, long clock, int count) {
            this.id = id;
            this.clock = clock;
            this.log = new GodotLogFixture(GodotLogDialect.GODOT_4, id);
            this.received = new int[count + 1];
            this.acknowledged = new int[count + 1];
        }

        void receive(int tick) {
            int[] before = received.clone();
            for (Message message : inbox) {
                if (message.due == tick) {
                    received[message.from] = Math.max(received[message.from], message.newestTick);
                    acknowledged[message.from] = Math.max(acknowledged[message.from], message.acknowledged);
                }
            }
            GodotTestVariant.Dictionary frame =
                    timed(GodotTestVariant.dictionary().put("frame_type", 0), tick);
            for (int player = 1; player <= players; player++) {
                for (int arrived = before[player] + 1; arrived <= Math.min(received[player], tick - 1); arrived++) {
                    if (button(arrived, player) != button(before[player], player)) {
                        rollback = Math.max(rollback, tick - arrived);
                    }
                }
                if (received[player] > before[player]) {
                    frame.put(
                            "remote_ticks_received_from_" + player,
                            GodotTestVariant.integers(LongStream.rangeClosed(before[player] + 1, received[player])));
                }
            }
            while (complete < Arrays.stream(received, 1, players + 1).min().orElseThrow()) {
                log.input(++complete, inputs(complete));
            }
            log.frame(frame);
        }

        private GodotTestVariant inputs(int tick) {
            GodotTestVariant.Dictionary inputs = GodotTestVariant.dictionary();
            for (int player = players; player >= 1; player--) {
                GodotTestVariant.Dictionary input =
                        GodotTestVariant.dictionary().put("$", button(tick, player));
                if (button(tick, player) != 0) {
                    input.put("/root/P", GodotTestVariant.dictionary().put("button", button(tick, player)));
                }
                inputs.put(GodotTestVariant.of(player), input);
            }
            return inputs;
        }

        void step(int tick) {
            GodotTestVariant.Dictionary frame =
                    timed(GodotLogFixture.step(tick), tick).put("input_complete_tick", complete);
            if (rollback > 0) {
                frame.put("rollback_ticks", rollback);
                rollback = 0;
            }
            if (id <= players) {
                received[id] = tick + DELAY;
                frame.put("input_tick", tick + DELAY);
            }
            peers.stream().filter(other -> other.id != id).forEach(other -> talkTo(other, tick, frame));
            while (stated < Math.min(complete, tick) && tick >= 1) {
                log.state(++stated, state(stated, id));
            }
            log.frame(frame);
        }

        private void talkTo(Peer other, int tick, GodotTestVariant.Dictionary frame) {
            if (other.id <= players) {
                GodotTestVariant lag = GodotTestVariant.dictionary()
                        .put("local_lag", tick + DELAY - received[other.id])
                        .put("remote_lag", id <= players ? received[other.id] - acknowledged[other.id] : 0);
                frame.put("peer_" + other.id, GodotTestVariant.array(lag));
                if (tick > received[other.id] && button(tick, other.id) != button(received[other.id], other.id)) {
                    misses.add(tick + " " + other.id);
                }
            }
            if (id <= players) {
                frame.put(
                        "messages_sent_to_peer_" + other.id + "_size", GodotTestVariant.array(GodotTestVariant.of(40)));
                other.inbox.add(new Message(tick + 3 + network.nextInt(4), id, tick + DELAY, received[other.id]));
            }
        }

        private GodotTestVariant.Dictionary timed(GodotTestVariant.Dictionary frame, int tick) {
            long time = clock + Math.round(tick * STEP_MS) + network.nextInt(3);
            return frame.put("start_time", time).put("end_time", time + 1);
        }
    }
}
