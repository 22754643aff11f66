package dev.rollscope.plugins.lab.netcode.server;

import dev.rollscope.plugins.lab.netcode.config.AgreedMatchParameters;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings.Rejoin;
import dev.rollscope.plugins.lab.netcode.game.NetcodeCounters.Count;
import dev.rollscope.plugins.lab.netcode.game.NetcodePeerDependencies;
import dev.rollscope.plugins.lab.netcode.peer.ClientServerPacketEndpoint;
import dev.rollscope.plugins.lab.netcode.peer.GameStepRunner;
import dev.rollscope.plugins.lab.netcode.peer.NetcodePeer;
import dev.rollscope.plugins.lab.netcode.wire.MalformedPacketException;
import dev.rollscope.plugins.lab.netcode.wire.MultiFrameInputPayload;
import dev.rollscope.plugins.lab.netcode.wire.NetcodePacket;
import dev.rollscope.plugins.lab.netcode.wire.PacketType;
import dev.rollscope.plugins.lab.netcode.wire.VarintBuffer;
import dev.rollscope.recorder.Line;
import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides each frame's inputs and relays them. It simulates the game too, so it can check the clients' hashes. */
public final class LockstepServer extends NetcodePeer {
    private static final long COUNTDOWN_MICROS = 1_500_000;
    private static final long LONGEST_WAIT_FOR_PLAYERS = 10_000_000;

    private final long matchSeed;
    private final long tick;
    private final ServerPlayerSlot[] slots;
    private final LoginRateLimiter loginLimiter;
    private final BotTakeoverController takeovers;
    private final MultiFrameInputPayload history;
    private final MultiFrameInputPayload arrived = new MultiFrameInputPayload(1, NetcodePacket.MAX_FRAMES);
    private final long[] inputs;
    private long openedAt = NOT_STARTED;
    private long startsAt = NOT_STARTED;

    public LockstepServer(AgreedMatchParameters lobby, long matchSeed, NetcodePeerDependencies host) {
        super(lobby, AgreedMatchParameters.SERVER, host);
        this.matchSeed = matchSeed;
        tick = lobby.settings().tickMicros();
        slots = new ServerPlayerSlot[lobby.players()];
        for (int player = 0; player < slots.length; player++) {
            slots[player] = new ServerPlayerSlot(context, player, attributes());
        }
        loginLimiter = new LoginRateLimiter(lobby.players());
        takeovers = new BotTakeoverController(context, slots);
        history = new MultiFrameInputPayload(lobby.players(), lobby.frames());
        inputs = new long[lobby.players()];
        host.game().start(matchSeed);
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

    /** The first frame on which a client's hash differed from the server's. */
    public @Nullable Integer hashMismatchFrame() {
        return earliest(ServerPlayerSlot::hashMismatchFrame);
    }

    /** The first frame on which a {@link NetcodeBug} lost or misaddressed an attribute update. */
    public @Nullable Integer attributeBugFrame() {
        return earliest(slot -> slot.replicator().bugFrame());
    }

    private @Nullable Integer earliest(Function<ServerPlayerSlot, Integer> frameOf) {
        return Stream.of(slots)
                .map(frameOf)
                .filter(frame -> frame >= 0)
                .min(Integer::compare)
                .orElse(null);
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
                if (slot.needsResend(now, frame())) {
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
            } else if (slot.driver() != AgreedMatchParameters.SERVER) {
                return false;
            }
        }
        // The server's bots always have an input, so with only those left it would race through the match.
        return any;
    }

    private void close(int frame) {
        for (int player = 0; player < slots.length; player++) {
            if (slots[player].hasInput(frame)) {
                history.set(frame, player, slots[player].input(frame));
            } else if (slots[player].driver() == AgreedMatchParameters.SERVER) {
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
    protected @Nullable ClientServerPacketEndpoint linkOf(int player) {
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
        ClientServerPacketEndpoint link = slot.link();
        if (connection < Math.max(1, link.connection())) {
            return;
        }
        long wait = loginLimiter.admit(link.player(), now);
        if (wait > 0) {
            context.count(Count.LOGINS_DEFERRED);
            link.beginOn(connection, PacketType.RETRY_LOGIN).putVarint(Math.ceilDiv(wait, 1000));
        } else {
            // The same connection again means that the welcome was lost.
            if (connection > link.connection()) {
                slot.logIn(connection, frame(), rejoinData());
            }
            slot.heard(now);
            link.begin(PacketType.WELCOME)
                    .putVarint(matchSeed)
                    .putZigzag(slot.upload().frame())
                    .putVarint(slot.upload().length());
        }
        link.send(true);
    }

    /** The snapshot or input history that a rejoining client needs. It is empty before the first frame. */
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
    protected void writeMetricValues(Line metrics, long now) {
        int present = 0;
        for (ServerPlayerSlot slot : slots) {
            present += slot.isPresent(now) ? 1 : 0;
        }
        metrics.put("clients", present)
                .put("dropped", counters().get(Count.MALFORMED) + counters().get(Count.STRAY));
    }

    /** Allows one login a second for each player, and 20 in all. Logins are costly, and bunch up after an outage. */
    private static final class LoginRateLimiter {
        private static final long PLAYER_MICROS = 1_000_000;
        private static final long ANY_MICROS = 50_000;
        private static final int BURST = 4;

        private final long[] playerFreeAt;
        /** A leaky bucket: each login pushes this time back by {@link #ANY_MICROS}. */
        private long busyUntil = Long.MIN_VALUE / 2;

        LoginRateLimiter(int players) {
            playerFreeAt = new long[players];
            Arrays.fill(playerFreeAt, Long.MIN_VALUE / 2);
        }

        /** Returns 0 if the player may log in, or else the microseconds to wait. */
        long admit(int player, long now) {
            long wait = Math.max(playerFreeAt[player], busyUntil - (BURST - 1) * ANY_MICROS) - now;
            if (wait > 0) {
                return wait;
            }
            playerFreeAt[player] = now + PLAYER_MICROS;
            busyUntil = Math.max(busyUntil, now) + ANY_MICROS;
            return 0;
        }
    }
}
