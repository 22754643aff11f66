package dev.rollscope.plugins.lab.netcode.server;

import dev.rollscope.plugins.lab.netcode.config.MatchLobby;
import dev.rollscope.plugins.lab.netcode.config.Tuning.Rejoin;
import dev.rollscope.plugins.lab.netcode.game.NetcodeCounters.Count;
import dev.rollscope.plugins.lab.netcode.game.PeerEnvironment;
import dev.rollscope.plugins.lab.netcode.peer.GameStepRunner;
import dev.rollscope.plugins.lab.netcode.peer.NetcodePeer;
import dev.rollscope.plugins.lab.netcode.peer.PacketLink;
import dev.rollscope.plugins.lab.netcode.wire.InputFrameList;
import dev.rollscope.plugins.lab.netcode.wire.MalformedPacketException;
import dev.rollscope.plugins.lab.netcode.wire.NetcodePacket;
import dev.rollscope.plugins.lab.netcode.wire.PacketType;
import dev.rollscope.plugins.lab.netcode.wire.VarintBuffer;
import dev.rollscope.recorder.Line;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The authority on each frame's inputs. It runs the game as well, so the result is known the moment that the match ends. */
public final class LockstepServer extends NetcodePeer {
    private static final long COUNTDOWN_MICROS = 1_500_000;
    private static final long LONGEST_WAIT_FOR_PLAYERS = 10_000_000;

    private final long motherSeed;
    private final long tick;
    private final ServerPlayerSlot[] slots;
    private final LoginRateLimiter gate;
    private final BotTakeoverController takeovers;
    private final InputFrameList history;
    private final InputFrameList arrived = new InputFrameList(1, NetcodePacket.MAX_FRAMES);
    private final long[] inputs;
    private long openedAt = NOT_STARTED;
    private long startsAt = NOT_STARTED;

    public LockstepServer(MatchLobby lobby, long motherSeed, PeerEnvironment host) {
        super(lobby, MatchLobby.SERVER, host);
        this.motherSeed = motherSeed;
        tick = lobby.settings().tickMicros();
        slots = new ServerPlayerSlot[lobby.players()];
        for (int player = 0; player < slots.length; player++) {
            slots[player] = new ServerPlayerSlot(context, player, attributes());
        }
        gate = new LoginRateLimiter(lobby.players());
        takeovers = new BotTakeoverController(context, slots);
        history = new InputFrameList(lobby.players(), lobby.frames());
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
        for (ServerPlayerSlot slot : slots) {
            if (slot.checkedFrame() < context.lobby().lastFrame()) {
                return false;
            }
        }
        return true;
    }

    /** The first frame on which a player's digest was not the server's. */
    public OptionalInt caughtAt(int player) {
        return slots[player].caughtAt();
    }

    /** The first frame on which a {@link NetcodeBug} lost or misaddressed an attribute update to a player. */
    public OptionalInt attributeBugFrame(int player) {
        int frame = slots[player].replicator().bugFrame();
        return frame < 0 ? OptionalInt.empty() : OptionalInt.of(frame);
    }

    @Override
    protected long tick(long now) {
        openedAt = openedAt == NOT_STARTED ? now : openedAt;
        if (startsAt == NOT_STARTED && (everyoneIsIn(now) || now - openedAt > LONGEST_WAIT_FOR_PLAYERS)) {
            startsAt = now + COUNTDOWN_MICROS;
        }
        if (startsAt != NOT_STARTED && frame() < context.lobby().lastFrame()) {
            takeovers.update(now, frame() + 1);
            closeFrames(now);
        }
        for (ServerPlayerSlot slot : slots) {
            slot.replicator().apply();
        }
        for (ServerPlayerSlot slot : slots) {
            if (slot.isPresent(now)) {
                slot.replicator().flush(now);
                slot.upload().send(now);
                if (slot.isOwedFrames(now, frame())) {
                    sendFrames(slot, now);
                }
            }
        }
        return now + tick - (startsAt == NOT_STARTED ? 0 : Math.floorMod(matchTime(now), tick));
    }

    private boolean everyoneIsIn(long now) {
        return Stream.of(slots).allMatch(slot -> slot.isPresent(now));
    }

    private void closeFrames(long now) {
        int before = frame();
        while (startsAt != NOT_STARTED
                && frame() < context.lobby().lastFrame()
                && (matchTime(now) >= (frame() + 1) * tick || hasEveryInput(frame() + 1))) {
            close(history.add());
        }
        for (ServerPlayerSlot slot : slots) {
            if (frame() > before && slot.isPresent(now) && slot.wantsFrames()) {
                sendFrames(slot, now);
            }
        }
    }

    private boolean hasEveryInput(int frame) {
        boolean any = false;
        for (ServerPlayerSlot slot : slots) {
            if (slot.hasInput(frame)) {
                any = true;
            } else if (slot.driver() != MatchLobby.SERVER) {
                return false;
            }
        }
        // The server's own bots are always ready, and alone would race through the match.
        return any;
    }

    private void close(int frame) {
        for (int player = 0; player < slots.length; player++) {
            if (slots[player].hasInput(frame)) {
                history.set(frame, player, slots[player].input(frame));
            } else if (slots[player].driver() == MatchLobby.SERVER) {
                history.set(frame, player, context.host().inputs().input(player, frame));
                context.count(Count.BOT_INPUTS);
            } else {
                history.markFilled(frame, player);
                context.count(Count.LATE_INPUTS);
                context.log().markPlayer("input-filled", frame, player);
            }
        }
        history.copyInputs(frame, inputs);
        simulation.step(inputs);
        simulation.finish(frame, inputs, 0, frame, GameStepRunner.NOT_SAVED);
        simulation.settle(frame);
        attributes().setFrame(frame);
    }

    private void sendFrames(ServerPlayerSlot slot, long now) {
        int current = (int) Math.floorDiv(matchTime(now), tick);
        slot.sendFrames(history, current, takeovers.botsOf(slot.link().player()), now);
    }

    @Override
    protected @Nullable PacketLink linkOf(int player) {
        return player < slots.length ? slots[player].link() : null;
    }

    @Override
    protected boolean isLate(NetcodePacket packet, long now) {
        int last = packet.lastFrame();
        return packet.frameCount() > 0 && last <= frame() && history.isFilled(last, packet.player());
    }

    @Override
    protected void handle(NetcodePacket packet, long now) {
        ServerPlayerSlot slot = slots[packet.player()];
        VarintBuffer in = packet.bytes();
        if (packet.kind() == PacketType.LOGIN) {
            in.expectEnd();
            login(slot, packet.connection(), now);
        } else if (slot.isLoggedIn()) {
            switch (packet.kind()) {
                case PING -> slot.answerPing(in, matchTime(now), simulation.checkpoints(), frame());
                case INPUTS -> inputs(slot, packet, now);
                case CHUNK_ACK -> slot.upload().acknowledged(in);
                case ATTRIBUTES -> slot.replicator().receive(in);
                default -> {}
            }
            slot.heard(now);
        }
    }

    private void login(ServerPlayerSlot slot, int connection, long now) {
        PacketLink link = slot.link();
        if (connection < Math.max(1, link.connection())) {
            return;
        }
        long wait = gate.admit(link.player(), now);
        if (wait > 0) {
            context.count(Count.LOGINS_DEFERRED);
            link.beginOn(connection, PacketType.COME_BACK).putVarint(Math.ceilDiv(wait, 1000));
        } else {
            // The same connection again means that the welcome was lost.
            if (connection > link.connection()) {
                slot.logIn(connection, frame(), rejoinData());
            }
            slot.heard(now);
            link.begin(PacketType.WELCOME)
                    .putVarint(motherSeed)
                    .putZigzag(slot.upload().frame())
                    .putVarint(slot.upload().length());
        }
        link.send(true);
    }

    /** What brings a client to the present; nothing before the first frame. */
    private byte[] rejoinData() {
        VarintBuffer bytes = new VarintBuffer();
        if (context.settings().rejoin() == Rejoin.REPLAY) {
            history.packAll(bytes);
        } else if (frame() >= 0) {
            context.host().game().save(bytes);
        }
        return bytes.toArray();
    }

    private void inputs(ServerPlayerSlot sender, NetcodePacket packet, long now) {
        VarintBuffer in = packet.bytes();
        int player = in.varint(slots.length - 1);
        boolean missesFrames = in.flag();
        arrived.unpack(in, packet.frameCount());
        if (packet.firstFrame() > frame() + 1
                || packet.lastFrame() > context.lobby().lastFrame()) {
            throw new MalformedPacketException("the client confirms a frame that was never sent");
        }
        sender.acknowledge(packet.firstFrame() - 1, missesFrames);
        if (player == packet.player() && arrived.size() > 0) {
            takeovers.release(player, frame() + 1);
        }
        if (slots[player].driver() == packet.player()) {
            for (int frame = frame() + 1; frame <= packet.lastFrame(); frame++) {
                slots[player].offer(frame, arrived.input(frame - packet.firstFrame(), 0));
            }
            closeFrames(now);
        }
    }

    @Override
    protected void describe(Line metrics, long now) {
        int present = 0;
        for (ServerPlayerSlot slot : slots) {
            present += slot.isPresent(now) ? 1 : 0;
        }
        metrics.put("clients", present)
                .put("dropped", counters().get(Count.MALFORMED) + counters().get(Count.STRAY));
    }
}
