package dev.rollscope.lab.netcode.client;

import dev.rollscope.lab.netcode.Buffer;
import dev.rollscope.lab.netcode.Counters;
import dev.rollscope.lab.netcode.Counters.Count;
import dev.rollscope.lab.netcode.Host;
import dev.rollscope.lab.netcode.Lobby;
import dev.rollscope.lab.netcode.Rejoin;
import dev.rollscope.lab.netcode.Scene;
import dev.rollscope.lab.netcode.Tuning;
import dev.rollscope.lab.netcode.peer.Link;
import dev.rollscope.lab.netcode.peer.Peer;
import dev.rollscope.lab.netcode.peer.Replication;
import dev.rollscope.lab.netcode.wire.Chunks;
import dev.rollscope.lab.netcode.wire.Frames;
import dev.rollscope.lab.netcode.wire.Packet;
import dev.rollscope.recorder.Line;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One player's end of a match. */
public final class Client extends Peer {
    private final Link link;
    private final Replication replication;
    private final Connection connection;
    private final Pacer pacer;
    private final Controls controls;
    private final Timeline timeline;
    private final Download download;
    private final Interruptions interruptions;
    private final Scene scene;
    private final Frames arrived;

    /** The newest frame that the server is known to have sent. */
    private int serverFrame = -1;

    private boolean awaitsFirstFrames;
    private long due = Long.MIN_VALUE;

    public Client(Lobby lobby, int player, Host host) {
        super(lobby, Objects.checkIndex(player, lobby.players()), host);
        link = new Link(context, player);
        replication = attributes().over(link);
        connection = new Connection(context, link, simulation.checkpoints());
        pacer = new Pacer(lobby.tuning(), connection.clock());
        controls = new Controls(context);
        timeline = new Timeline(context, simulation, controls);
        download = new Download(link);
        interruptions = new Interruptions(context);
        scene = new Scene(context.counters());
        arrived = new Frames(lobby.players(), Packet.MOST_FRAMES);
    }

    public Scene scene() {
        return scene;
    }

    @Override
    public int frame() {
        return timeline.head();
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
            } else if (timeline.isReplaying()) {
                int from = frame();
                interruptions.catchingUp(
                        now, from, timeline.replay(context.tuning().catchUpCap()), frame());
            } else {
                play(now);
            }
            attributes().at(frame());
            replication.apply();
            replication.flush(now);
        }
        // From when it was due, so that waking late does not add up.
        long step = pacer.stepMicros();
        due = due < now - step ? now + step : due + step;
        return due;
    }

    private void play(long now) {
        Tuning tuning = context.tuning();
        int head = frame();
        int confirmed = timeline.confirmed();
        int wanted = Math.min(pacer.frameToReach(now, head), context.lobby().lastFrame());
        int furthest = confirmed + tuning.ringSize() - 1;
        boolean rolledBack = timeline.correct();
        if (head <= confirmed && wanted > confirmed && (serverFrame > confirmed || wanted > furthest)) {
            long nanos = timeline.advanceTo(Math.min(confirmed, head + tuning.catchUpCap()));
            interruptions.catchingUp(now, head, nanos, frame());
        } else {
            int reached = Math.min(Math.min(wanted, furthest), head + tuning.catchUpCap());
            controls.sample(confirmed + 1, reached + tuning.inputDelay());
            timeline.advanceTo(reached);
            interruptions.playing(now, frame(), wanted > head && reached == head);
            scene.refresh(context.host().game(), rolledBack);
            countUpdate();
        }
        controls.send(link, confirmed, serverFrame > confirmed || awaitsFirstFrames, pacer.isHurrying());
    }

    private void countUpdate() {
        if (frame() >= 0 && timeline.confirmed() < context.lobby().lastFrame()) {
            context.count(Count.UPDATES);
            context.counters().add(Count.FRAMES_AHEAD, Math.max(0, frame() - timeline.confirmed()));
            context.counters().add(Count.HURRIED_UPDATES, pacer.isHurrying() ? 1 : 0);
        }
    }

    @Override
    protected @Nullable Link linkOf(int player) {
        return player == context.self() ? link : null;
    }

    @Override
    protected boolean isLate(Packet packet, long now) {
        return packet.frameCount() > 0 && isOverdue(packet.lastFrame(), now);
    }

    private boolean isOverdue(int frame, long now) {
        return matchTime(now) > frame * context.tuning().tickMicros() + Counters.LATE_MICROS;
    }

    @Override
    protected void handle(Packet packet, long now) {
        Buffer in = packet.bytes();
        if (!connection.isOnline()) {
            switch (packet.kind()) {
                case WELCOME -> welcome(in, now);
                case COME_BACK -> connection.comeBack(in, now, frame());
                default -> {}
            }
            return;
        }
        switch (packet.kind()) {
            case PONG -> connection.pong(in, now);
            case FRAMES -> frames(packet, now);
            case CHUNK -> chunk(in);
            case ATTRIBUTES -> replication.receive(in);
            default -> {}
        }
        connection.heard(now);
    }

    private void welcome(Buffer in, long now) {
        long motherSeed = in.varint();
        int frame = in.zigzag(-1, context.lobby().lastFrame());
        int bytes = in.varint(Chunks.MOST_BYTES);
        in.expectEnd();
        connection.admitted(now);
        replication.syncInFull();
        controls.reset();
        serverFrame = frame;
        awaitsFirstFrames = frame >= 0;
        if (link.connection() > 1) {
            interruptions.reconnected(now, frame, bytes);
        }
        context.host().game().start(motherSeed);
        download.begin(frame, bytes);
        if (bytes == 0) {
            timeline.restart();
        }
    }

    private void chunk(Buffer in) {
        if (download.isUnderWay() && download.receive(in)) {
            if (context.tuning().rejoin() == Rejoin.SNAPSHOT) {
                timeline.join(download.frame(), download.take());
            } else {
                timeline.restartWith(download.frame() + 1, download.take());
            }
        }
    }

    private void frames(Packet packet, long now) {
        Buffer in = packet.bytes();
        int newest = in.zigzag(packet.lastFrame(), context.lobby().lastFrame());
        int buffered = in.zigzag(Integer.MIN_VALUE, Integer.MAX_VALUE);
        int bots = in.varint((1 << context.lobby().players()) - 1);
        arrived.unpack(in, packet.frameCount());
        if (download.isUnderWay() || timeline.isReplaying()) {
            return;
        }
        awaitsFirstFrames = false;
        if (newest >= serverFrame) {
            serverFrame = newest;
            controls.driveBots(bots);
            pacer.serverHolds(buffered);
        }
        int index = timeline.confirmed() + 1 - packet.firstFrame();
        for (; index >= 0 && index < arrived.size() && timeline.hasRoom(); index++) {
            timeline.confirm(arrived, index);
            context.counters().add(Count.LATE_FRAMES, isOverdue(timeline.confirmed(), now) ? 1 : 0);
            if (arrived.isFilled(index, context.self())) {
                context.count(Count.LATE_INPUTS);
                pacer.inputCameLate();
            }
        }
    }

    @Override
    protected void describe(Line metrics, long now) {
        metrics.put("rttMs", connection.clock().roundTrip() / 1000)
                .put("stepMs", Math.round(pacer.stepMicros() / 100.0) / 10.0)
                .put("serverBuffer", pacer.serverBuffer())
                .put(
                        "predictWindow",
                        Math.round(10.0 * pacer.leadMicros() / context.tuning().tickMicros()) / 10.0)
                .put("snapshotsLive", timeline.liveSnapshots());
        interruptions.describe(metrics);
    }
}
