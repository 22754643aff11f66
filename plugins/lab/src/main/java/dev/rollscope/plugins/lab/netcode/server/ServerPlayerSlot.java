package dev.rollscope.plugins.lab.netcode.server;

import static dev.rollscope.plugins.lab.netcode.peer.NetcodePeer.NOT_STARTED;

import dev.rollscope.plugins.lab.netcode.config.AgreedMatchParameters;
import dev.rollscope.plugins.lab.netcode.game.NetcodeCounters.Count;
import dev.rollscope.plugins.lab.netcode.peer.AttributeReplicator;
import dev.rollscope.plugins.lab.netcode.peer.ClientServerPacketEndpoint;
import dev.rollscope.plugins.lab.netcode.peer.NetcodePeerContext;
import dev.rollscope.plugins.lab.netcode.peer.PeriodicHashesAndSnapshots;
import dev.rollscope.plugins.lab.netcode.peer.ReplicatedAttributeStore;
import dev.rollscope.plugins.lab.netcode.wire.MultiFrameInputPayload;
import dev.rollscope.plugins.lab.netcode.wire.NetcodePacket;
import dev.rollscope.plugins.lab.netcode.wire.PacketType;
import dev.rollscope.plugins.lab.netcode.wire.VarintBuffer;
import java.util.Arrays;

/** The server's record of one player: link, buffered inputs, acknowledged frames and checked hashes. */
final class ServerPlayerSlot {
    private static final int INPUT_CAPACITY = NetcodePacket.MAX_FRAMES + 1;

    private final NetcodePeerContext context;
    private final int player;
    private final ClientServerPacketEndpoint link;
    private final AttributeReplicator replicator;
    private final RejoinUpload upload;
    private final long[] inputs = new long[INPUT_CAPACITY];
    private final int[] inputFrames = new int[INPUT_CAPACITY];

    private int driver;
    private int newestInput = -1;
    private long lastHeard;
    private int roundTripMillis;
    private boolean wantsFrames;
    private boolean missesFrames;
    private int acknowledged = -1;
    private long framesSentAt;
    private int checkedFrame = -1;
    private int hashMismatchFrame = -1;

    ServerPlayerSlot(NetcodePeerContext context, int player, ReplicatedAttributeStore attributes) {
        this.context = context;
        this.player = player;
        driver = player;
        link = new ClientServerPacketEndpoint(context, player);
        replicator = attributes.replicateOver(link);
        upload = new RejoinUpload(link);
        Arrays.fill(inputFrames, -1);
    }

    ClientServerPacketEndpoint link() {
        return link;
    }

    AttributeReplicator replicator() {
        return replicator;
    }

    RejoinUpload upload() {
        return upload;
    }

    void logIn(int connection, int frame, byte[] wayBack) {
        if (isLoggedIn()) {
            context.count(Count.RECONNECTS);
            String method = context.settings().rejoin().id();
            context.log().markPlayer("reconnect", frame, player, "by", method);
        }
        link.useConnection(connection);
        upload.begin(frame, wayBack);
        replicator.syncInFull();
        acknowledged = frame;
        wantsFrames = false;
    }

    boolean isLoggedIn() {
        return link.connection() > 0;
    }

    void heard(long now) {
        lastHeard = now;
    }

    boolean isPresent(long now) {
        return isLoggedIn() && now - lastHeard <= AgreedMatchParameters.TIMEOUT_MICROS;
    }

    int roundTripMillis() {
        return roundTripMillis;
    }

    /** The peer that makes this player's inputs: their own client, or whoever runs their bot. */
    int driver() {
        return driver;
    }

    void handTo(int peer) {
        if (driver != player) {
            Arrays.fill(inputFrames, -1);
        }
        driver = peer;
    }

    boolean hasInput(int frame) {
        return inputFrames[frame % INPUT_CAPACITY] == frame;
    }

    long input(int frame) {
        return inputs[frame % INPUT_CAPACITY];
    }

    void offer(int frame, long input) {
        if (!hasInput(frame)) {
            inputFrames[frame % INPUT_CAPACITY] = frame;
            inputs[frame % INPUT_CAPACITY] = input;
            if (driver == player) {
                newestInput = Math.max(newestInput, frame);
                context.log().input(frame, player, input);
            }
        }
    }

    void acknowledge(int frame, boolean missesLater) {
        wantsFrames = true;
        if (frame >= acknowledged) {
            acknowledged = frame;
            missesFrames = missesLater;
        }
    }

    /** False while a rejoining client is still catching up. */
    boolean wantsFrames() {
        return wantsFrames;
    }

    /** Whether to send frames although no new one has closed, as after the match's last frame. */
    boolean needsResend(long now, int newest) {
        return wantsFrames
                && acknowledged < newest
                && now - framesSentAt > context.settings().tickMicros();
    }

    /** Sends the recent frames, or every unacknowledged one if the client has reported a gap. */
    void sendFrames(MultiFrameInputPayload history, int currentFrame, int bots, long now) {
        int recent = history.size() - context.settings().frameWindow();
        boolean resend = missesFrames && acknowledged + 1 < recent;
        int from = resend ? acknowledged + 1 : Math.max(acknowledged + 1, recent);
        VarintBuffer out = link.beginFrames(PacketType.FRAMES, from);
        out.putZigzag(history.size() - 1)
                .putZigzag(Math.max(0, newestInput - currentFrame))
                .putVarint(bots);
        link.sendFrames(history.packInto(out, from), resend);
        context.count(Count.RESENDS, resend ? 1 : 0);
        framesSentAt = now;
    }

    void answerPing(VarintBuffer in, long matchTime, PeriodicHashesAndSnapshots checkpoints, int newest) {
        long sentAt = in.zigzag();
        int channel = in.varint(NetcodePacket.MOBILE);
        int preferred = in.varint(NetcodePacket.MOBILE);
        int millis = in.varint(Integer.MAX_VALUE);
        int frame = in.zigzag(-1, newest);
        int hash = in.zigzag(Integer.MIN_VALUE, Integer.MAX_VALUE);
        in.expectEnd();
        link.prefer(preferred);
        roundTripMillis = millis;
        upload.expectRoundTrip(1000L * millis);
        if (frame > checkedFrame && checkpoints.isDue(frame)) {
            check(frame, hash == checkpoints.hash(frame));
        }
        VarintBuffer out =
                link.begin(PacketType.PONG).putZigzag(sentAt).putVarint(channel).putFlag(matchTime != NOT_STARTED);
        (matchTime == NOT_STARTED ? out : out.putZigzag(matchTime)).putZigzag(checkedFrame);
        link.sendProbe(channel);
    }

    private void check(int frame, boolean agrees) {
        checkedFrame = frame;
        context.count(Count.DIGESTS_CHECKED);
        if (!agrees && hashMismatchFrame < 0) {
            hashMismatchFrame = frame;
            context.log().markPlayer("digest-mismatch", frame, player);
        }
    }

    int checkedFrame() {
        return checkedFrame;
    }

    int hashMismatchFrame() {
        return hashMismatchFrame;
    }
}
