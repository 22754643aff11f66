package dev.rollscope.lab.netcode.server;

import dev.rollscope.lab.netcode.Buffer;
import dev.rollscope.lab.netcode.Counters.Count;
import dev.rollscope.lab.netcode.Host;
import dev.rollscope.lab.netcode.Lobby;
import dev.rollscope.lab.netcode.MalformedException;
import dev.rollscope.lab.netcode.Rejoin;
import dev.rollscope.lab.netcode.peer.Link;
import dev.rollscope.lab.netcode.peer.Peer;
import dev.rollscope.lab.netcode.peer.Simulation;
import dev.rollscope.lab.netcode.wire.Frames;
import dev.rollscope.lab.netcode.wire.Message;
import dev.rollscope.lab.netcode.wire.Packet;
import dev.rollscope.recorder.Line;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The authority on each frame's inputs. It runs the game as well, so the result is known the moment that the match ends. */
public final class Server extends Peer {
    private static final long COUNTDOWN_MICROS = 1_500_000;
    private static final long LONGEST_WAIT_FOR_PLAYERS = 10_000_000;

    private final long motherSeed;
    private final long tick;
    private final Seat[] seats;
    private final LoginGate gate;
    private final StandIns standIns;
    private final Frames history;
    private final Frames arrived = new Frames(1, Packet.MOST_FRAMES);
    private final long[] inputs;
    private long openedAt = NOT_STARTED;
    private long startsAt = NOT_STARTED;

    public Server(Lobby lobby, long motherSeed, Host host) {
        super(lobby, Lobby.SERVER, host);
        this.motherSeed = motherSeed;
        tick = lobby.tuning().tickMicros();
        seats = new Seat[lobby.players()];
        for (int player = 0; player < seats.length; player++) {
            seats[player] = new Seat(context, player, attributes());
        }
        gate = new LoginGate(lobby.players());
        standIns = new StandIns(context, seats);
        history = new Frames(lobby.players(), lobby.frames());
        inputs = new long[lobby.players()];
        host.game().start(motherSeed);
    }

    @Override
    public int frame() {
        return history.size() - 1;
    }

    @Override
    public long matchTime(long now) {
        return startsAt == NOT_STARTED ? NOT_STARTED : now - startsAt;
    }

    @Override
    public boolean finished() {
        for (Seat seat : seats) {
            if (seat.checkedFrame() < context.lobby().lastFrame()) {
                return false;
            }
        }
        return true;
    }

    /** The first frame on which a player's digest was not the server's. */
    public OptionalInt caughtAt(int player) {
        return seats[player].caughtAt();
    }

    /** The first frame on which a {@link NetcodeBug} lost or misaddressed an attribute update to a player. */
    public OptionalInt wrongedAt(int player) {
        int frame = seats[player].replication().wrongedFrame();
        return frame < 0 ? OptionalInt.empty() : OptionalInt.of(frame);
    }

    @Override
    protected long tick(long now) {
        openedAt = openedAt == NOT_STARTED ? now : openedAt;
        if (startsAt == NOT_STARTED && (everyoneIsIn(now) || now - openedAt > LONGEST_WAIT_FOR_PLAYERS)) {
            startsAt = now + COUNTDOWN_MICROS;
        }
        if (startsAt != NOT_STARTED && frame() < context.lobby().lastFrame()) {
            standIns.update(now, frame() + 1);
            closeFrames(now);
        }
        for (Seat seat : seats) {
            seat.replication().apply();
        }
        for (Seat seat : seats) {
            if (seat.isPresent(now)) {
                seat.replication().flush(now);
                seat.upload().send(now);
                if (seat.isOwedFrames(now, frame())) {
                    sendFrames(seat, now);
                }
            }
        }
        return now + tick - (startsAt == NOT_STARTED ? 0 : Math.floorMod(matchTime(now), tick));
    }

    private boolean everyoneIsIn(long now) {
        return Stream.of(seats).allMatch(seat -> seat.isPresent(now));
    }

    private void closeFrames(long now) {
        int before = frame();
        while (startsAt != NOT_STARTED
                && frame() < context.lobby().lastFrame()
                && (matchTime(now) >= (frame() + 1) * tick || hasEveryInput(frame() + 1))) {
            close(history.add());
        }
        for (Seat seat : seats) {
            if (frame() > before && seat.isPresent(now) && seat.wantsFrames()) {
                sendFrames(seat, now);
            }
        }
    }

    private boolean hasEveryInput(int frame) {
        boolean any = false;
        for (Seat seat : seats) {
            if (seat.hasInput(frame)) {
                any = true;
            } else if (seat.driver() != Lobby.SERVER) {
                return false;
            }
        }
        // The server's own bots are always ready, and alone would race through the match.
        return any;
    }

    private void close(int frame) {
        for (int player = 0; player < seats.length; player++) {
            if (seats[player].hasInput(frame)) {
                history.set(frame, player, seats[player].input(frame));
            } else if (seats[player].driver() == Lobby.SERVER) {
                history.set(frame, player, context.host().inputs().input(player, frame));
                context.count(Count.BOT_INPUTS);
            } else {
                history.markFilled(frame, player);
                context.count(Count.LATE_INPUTS);
                context.journal().markPlayer("input-filled", frame, player);
            }
        }
        history.copyInputs(frame, inputs);
        simulation.step(inputs);
        simulation.finish(frame, inputs, 0, frame, Simulation.NOT_SAVED);
        simulation.settle(frame);
        attributes().at(frame);
    }

    private void sendFrames(Seat seat, long now) {
        int current = (int) Math.floorDiv(matchTime(now), tick);
        seat.sendFrames(history, current, standIns.botsOf(seat.link().player()), now);
    }

    @Override
    protected @Nullable Link linkOf(int player) {
        return player < seats.length ? seats[player].link() : null;
    }

    @Override
    protected boolean isLate(Packet packet, long now) {
        int last = packet.lastFrame();
        return packet.frameCount() > 0 && last <= frame() && history.isFilled(last, packet.player());
    }

    @Override
    protected void handle(Packet packet, long now) {
        Seat seat = seats[packet.player()];
        Buffer in = packet.bytes();
        if (packet.kind() == Message.LOGIN) {
            in.expectEnd();
            login(seat, packet.connection(), now);
        } else if (seat.isLoggedIn()) {
            switch (packet.kind()) {
                case PING -> seat.answerPing(in, matchTime(now), simulation.checkpoints(), frame());
                case INPUTS -> inputs(seat, packet, now);
                case CHUNK_ACK -> seat.upload().acknowledged(in);
                case ATTRIBUTES -> seat.replication().receive(in);
                default -> {}
            }
            seat.heard(now);
        }
    }

    private void login(Seat seat, int connection, long now) {
        Link link = seat.link();
        if (connection < Math.max(1, link.connection())) {
            return;
        }
        long wait = gate.admit(link.player(), now);
        if (wait > 0) {
            context.count(Count.LOGINS_DEFERRED);
            link.beginOn(connection, Message.COME_BACK).putVarint(Math.ceilDiv(wait, 1000));
        } else {
            // The same connection again means that the welcome was lost.
            if (connection > link.connection()) {
                seat.logIn(connection, frame(), wayBack());
            }
            seat.heard(now);
            link.begin(Message.WELCOME)
                    .putVarint(motherSeed)
                    .putZigzag(seat.upload().frame())
                    .putVarint(seat.upload().length());
        }
        link.send(true);
    }

    /** What brings a client to the present; nothing before the first frame. */
    private byte[] wayBack() {
        Buffer bytes = new Buffer();
        if (context.tuning().rejoin() == Rejoin.REPLAY) {
            history.packAll(bytes);
        } else if (frame() >= 0) {
            context.host().game().save(bytes);
        }
        return bytes.toArray();
    }

    private void inputs(Seat sender, Packet packet, long now) {
        Buffer in = packet.bytes();
        int player = in.varint(seats.length - 1);
        boolean missesFrames = in.flag();
        arrived.unpack(in, packet.frameCount());
        if (packet.firstFrame() > frame() + 1
                || packet.lastFrame() > context.lobby().lastFrame()) {
            throw new MalformedException("the client confirms a frame that was never sent");
        }
        sender.acknowledge(packet.firstFrame() - 1, missesFrames);
        if (player == packet.player() && arrived.size() > 0) {
            standIns.release(player, frame() + 1);
        }
        if (seats[player].driver() == packet.player()) {
            for (int frame = frame() + 1; frame <= packet.lastFrame(); frame++) {
                seats[player].offer(frame, arrived.input(frame - packet.firstFrame(), 0));
            }
            closeFrames(now);
        }
    }

    @Override
    protected void describe(Line metrics, long now) {
        int present = 0;
        for (Seat seat : seats) {
            present += seat.isPresent(now) ? 1 : 0;
        }
        metrics.put("clients", present)
                .put("dropped", counters().get(Count.MALFORMED) + counters().get(Count.STRAY));
    }
}
