package dev.rollscope.plugins.lab.netcode.client;

import dev.rollscope.plugins.lab.netcode.config.AgreedMatchParameters;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings.Rejoin;
import dev.rollscope.plugins.lab.netcode.game.InterpolatedGameSprites;
import dev.rollscope.plugins.lab.netcode.game.NetcodeCounters;
import dev.rollscope.plugins.lab.netcode.game.NetcodeCounters.Count;
import dev.rollscope.plugins.lab.netcode.game.NetcodePeerDependencies;
import dev.rollscope.plugins.lab.netcode.peer.AttributeReplicator;
import dev.rollscope.plugins.lab.netcode.peer.ClientServerPacketEndpoint;
import dev.rollscope.plugins.lab.netcode.peer.NetcodePeer;
import dev.rollscope.plugins.lab.netcode.peer.NetcodePeerContext;
import dev.rollscope.plugins.lab.netcode.wire.MultiFrameInputPayload;
import dev.rollscope.plugins.lab.netcode.wire.NetcodePacket;
import dev.rollscope.plugins.lab.netcode.wire.PacketPayloadChunker;
import dev.rollscope.plugins.lab.netcode.wire.VarintBuffer;
import dev.rollscope.recorder.Line;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One player's client: it sends inputs, predicts ahead of the server, and rolls back when it mispredicted. */
public final class RollbackClient extends NetcodePeer {
    private final ClientServerPacketEndpoint link;
    private final AttributeReplicator replicator;
    private final ClientConnection connection;
    private final ClientFramePacer pacer;
    private final LocalInputQueue localInputs;
    private final ClientRollbackLoop predictor;
    private final RejoinDownload download;
    private final ClientStallTracker stalls;
    private final InterpolatedGameSprites scene;
    private final MultiFrameInputPayload arrived;

    /** The newest frame that the server is known to have sent. */
    private int serverFrame = -1;

    private boolean awaitsFirstFrames;
    private long due = Long.MIN_VALUE;

    public RollbackClient(AgreedMatchParameters lobby, int player, NetcodePeerDependencies host) {
        super(lobby, Objects.checkIndex(player, lobby.players()), host);
        link = new ClientServerPacketEndpoint(context, player);
        replicator = attributes().replicateOver(link);
        connection = new ClientConnection(context, link, simulation.checkpoints());
        pacer = new ClientFramePacer(lobby.settings(), connection.clock());
        localInputs = new LocalInputQueue(context);
        predictor = new ClientRollbackLoop(context, simulation, localInputs);
        download = new RejoinDownload(link);
        stalls = new ClientStallTracker(context);
        scene = new InterpolatedGameSprites(context.counters());
        arrived = new MultiFrameInputPayload(lobby.players(), NetcodePacket.MAX_FRAMES);
    }

    @Override
    public int frame() {
        return predictor.head();
    }

    @Override
    public long matchTime(long now) {
        return connection.clock().matchTime(now);
    }

    @Override
    public boolean finished() {
        return connection.checkedFrame() == context.lobby().lastFrame();
    }

    @Override
    protected long tick(long now) {
        connection.update(now, frame());
        if (connection.isOnline()) {
            if (download.isUnderWay()) {
                download.acknowledge();
            } else if (predictor.isReplaying()) {
                int from = frame();
                stalls.catchingUp(now, from, predictor.replay(context.settings().catchUpCap()), frame());
            } else {
                play(now);
            }
            attributes().setFrame(frame());
            replicator.apply();
            replicator.flush(now);
        }
        // Counted from when this update was due, so that late wake-ups do not accumulate.
        long step = pacer.stepMicros();
        due = due < now - step ? now + step : due + step;
        return due;
    }

    private void play(long now) {
        NetcodeSettings settings = context.settings();
        int head = frame();
        int confirmed = predictor.confirmed();
        int wanted = Math.min(pacer.frameToReach(now, head), context.lobby().lastFrame());
        int furthest = confirmed + settings.ringSize() - 1;
        boolean rolledBack = predictor.rollBackIfMispredicted();
        if (head <= confirmed && wanted > confirmed && (serverFrame > confirmed || wanted > furthest)) {
            long nanos = predictor.advanceTo(Math.min(confirmed, head + settings.catchUpCap()));
            stalls.catchingUp(now, head, nanos, frame());
        } else {
            int reached = Math.min(Math.min(wanted, furthest), head + settings.catchUpCap());
            localInputs.sample(confirmed + 1, reached + settings.inputDelay());
            predictor.advanceTo(reached);
            stalls.playing(now, frame(), wanted > head && reached == head);
            scene.refresh(context.host().game(), rolledBack);
            countUpdate();
        }
        localInputs.send(link, confirmed, serverFrame > confirmed || awaitsFirstFrames, pacer.isHurrying());
    }

    private void countUpdate() {
        if (frame() >= 0 && predictor.confirmed() < context.lobby().lastFrame()) {
            context.count(Count.UPDATES);
            context.count(Count.FRAMES_AHEAD, Math.max(0, frame() - predictor.confirmed()));
            context.count(Count.HURRIED_UPDATES, pacer.isHurrying() ? 1 : 0);
        }
    }

    @Override
    protected @Nullable ClientServerPacketEndpoint linkOf(int player) {
        return player == context.self() ? link : null;
    }

    @Override
    protected boolean isLate(NetcodePacket packet, long now) {
        return packet.frameCount() > 0 && isOverdue(packet.lastFrame(), now);
    }

    private boolean isOverdue(int frame, long now) {
        return matchTime(now) > frame * context.settings().tickMicros() + NetcodeCounters.LATE_MICROS;
    }

    @Override
    protected void handle(NetcodePacket packet, long now) {
        VarintBuffer in = packet.bytes();
        if (!connection.isOnline()) {
            switch (packet.kind()) {
                case WELCOME -> welcome(in, now);
                case RETRY_LOGIN -> connection.loginDeferred(in, now, frame());
                default -> {}
            }
            return;
        }
        switch (packet.kind()) {
            case PONG -> connection.pong(in, now);
            case FRAMES -> frames(packet, now);
            case CHUNK -> chunk(in);
            case ATTRIBUTES -> replicator.receive(in);
            default -> {}
        }
        connection.heard(now);
    }

    private void welcome(VarintBuffer in, long now) {
        long matchSeed = in.varint();
        int frame = in.zigzag(-1, context.lobby().lastFrame());
        int bytes = in.varint(PacketPayloadChunker.MAX_BYTES);
        in.expectEnd();
        connection.admitted(now);
        replicator.syncInFull();
        localInputs.reset();
        serverFrame = frame;
        awaitsFirstFrames = frame >= 0;
        if (link.connection() > 1) {
            stalls.reconnected(now, frame, bytes);
        }
        context.host().game().start(matchSeed);
        download.begin(frame, bytes);
        if (bytes == 0) {
            predictor.restart();
        }
    }

    private void chunk(VarintBuffer in) {
        if (download.isUnderWay() && download.receive(in)) {
            if (context.settings().rejoin() == Rejoin.SNAPSHOT) {
                predictor.join(download.frame(), download.take());
            } else {
                predictor.restartWith(download.frame() + 1, download.take());
            }
        }
    }

    private void frames(NetcodePacket packet, long now) {
        VarintBuffer in = packet.bytes();
        int newest = in.zigzag(packet.lastFrame(), context.lobby().lastFrame());
        int buffered = in.zigzag(Integer.MIN_VALUE, Integer.MAX_VALUE);
        int bots = in.varint((1 << context.lobby().players()) - 1);
        arrived.unpack(in, packet.frameCount());
        if (download.isUnderWay() || predictor.isReplaying()) {
            return;
        }
        awaitsFirstFrames = false;
        if (newest >= serverFrame) {
            serverFrame = newest;
            localInputs.driveBots(bots);
            pacer.setServerBuffer(buffered);
        }
        int index = predictor.confirmed() + 1 - packet.firstFrame();
        for (; index >= 0 && index < arrived.size() && predictor.hasRoom(); index++) {
            predictor.confirm(arrived, index);
            context.count(Count.LATE_FRAMES, isOverdue(predictor.confirmed(), now) ? 1 : 0);
            if (arrived.isFilled(index, context.self())) {
                context.count(Count.LATE_INPUTS);
                pacer.inputCameLate();
            }
        }
    }

    @Override
    protected void writeMetricValues(Line metrics, long now) {
        double leadFrames =
                Math.round(10.0 * pacer.leadMicros() / context.settings().tickMicros()) / 10.0;
        metrics.put("rttMs", connection.clock().roundTrip() / 1000)
                .put("stepMs", Math.round(pacer.stepMicros() / 100.0) / 10.0)
                .put("serverBuffer", pacer.serverBuffer())
                .put("predictWindow", leadFrames)
                .put("snapshotsLive", predictor.liveSnapshots());
        stalls.describe(metrics);
    }

    /** Counts and logs a client's stalls, catch-ups and reconnects. */
    private static final class ClientStallTracker {
        private static final long NEVER = Long.MIN_VALUE;

        private final NetcodePeerContext context;
        private final NetcodeCounters counters;
        private long stalledAt = NEVER;
        private long catchingUpSince = NEVER;
        private int caughtUpFrames;
        private long reconnectedAt = NEVER;
        private long bytesBeforeReconnect;
        private long loggedRebinds;
        private long loggedRecreations;

        ClientStallTracker(NetcodePeerContext context) {
            this.context = context;
            counters = context.counters();
        }

        void reconnected(long now, int frame, int bytes) {
            context.count(Count.RECONNECTS);
            context.log().mark("reconnect", frame, "bytes", bytes);
            reconnectedAt = now;
            bytesBeforeReconnect = counters.get(Count.BYTES_RECEIVED);
            stalledAt = NEVER;
        }

        void catchingUp(long now, int from, long nanos, int to) {
            endStall(now, from);
            catchingUpSince = catchingUpSince == NEVER ? now : catchingUpSince;
            caughtUpFrames += to - from;
            context.count(Count.CATCH_UP_FRAMES, to - from);
            context.count(Count.CATCH_UP_NANOS, nanos);
        }

        void playing(long now, int frame, boolean stalled) {
            if (caughtUpFrames > 0) {
                context.log().mark("catch-up", frame, "frames", caughtUpFrames, "ms", (now - catchingUpSince) / 1000);
            }
            caughtUpFrames = 0;
            catchingUpSince = NEVER;
            if (reconnectedAt != NEVER) {
                context.count(Count.RECONNECT_MICROS, now - reconnectedAt);
                context.count(Count.RECONNECT_BYTES, counters.get(Count.BYTES_RECEIVED) - bytesBeforeReconnect);
                reconnectedAt = NEVER;
            }
            if (!stalled) {
                endStall(now, frame);
                return;
            }
            context.count(Count.STALLED_UPDATES);
            if (stalledAt == NEVER) {
                stalledAt = now;
                context.log().mark("stall", frame, "ring", context.settings().ringSize());
            }
        }

        private void endStall(long now, int frame) {
            if (stalledAt != NEVER) {
                context.log().mark("resume", frame, "ms", (now - stalledAt) / 1000);
                stalledAt = NEVER;
            }
        }

        /** Adds how many sprites rollbacks have rebound or recreated since the last call. */
        void describe(Line metrics) {
            metrics.put("rebinds", counters.get(Count.REBINDS) - loggedRebinds);
            metrics.put("recreations", counters.get(Count.RECREATIONS) - loggedRecreations);
            loggedRebinds = counters.get(Count.REBINDS);
            loggedRecreations = counters.get(Count.RECREATIONS);
        }
    }
}
