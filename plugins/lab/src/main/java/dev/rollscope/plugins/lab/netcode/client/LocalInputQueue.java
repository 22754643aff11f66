package dev.rollscope.plugins.lab.netcode.client;

import dev.rollscope.plugins.lab.netcode.game.NetcodeCounters;
import dev.rollscope.plugins.lab.netcode.peer.ClientServerPacketEndpoint;
import dev.rollscope.plugins.lab.netcode.peer.NetcodePeerContext;
import dev.rollscope.plugins.lab.netcode.wire.MultiFrameInputPayload;
import dev.rollscope.plugins.lab.netcode.wire.PacketType;
import dev.rollscope.plugins.lab.netcode.wire.VarintBuffer;
import java.util.Arrays;

/** The inputs of this client's player and bots, kept until the server confirms them. */
final class LocalInputQueue {
    private final NetcodePeerContext context;
    private final long[][] inputs;
    /** By player, the frames that {@link #inputs} holds; empty where the first is past the last. */
    private final int[] first;

    private final int[] last;
    private final MultiFrameInputPayload unconfirmed;
    private int driven;

    LocalInputQueue(NetcodePeerContext context) {
        this.context = context;
        int players = context.lobby().players();
        int kept = context.settings().ringSize() + context.settings().inputDelay();
        inputs = new long[players][kept];
        first = new int[players];
        last = new int[players];
        unconfirmed = new MultiFrameInputPayload(1, kept);
        reset();
    }

    void reset() {
        Arrays.fill(first, 0);
        Arrays.fill(last, -1);
        driveBots(0);
    }

    void driveBots(int bots) {
        driven = bots | 1 << context.self();
    }

    private boolean drives(int player) {
        return (driven >> player & 1) != 0;
    }

    /** Makes the inputs that are still missing in a range of frames. */
    void sample(int from, int to) {
        for (int player = 0; player < inputs.length; player++) {
            if (drives(player) && last[player] < from - 1) {
                first[player] = from;
                last[player] = from - 1;
            }
            while (drives(player) && last[player] < Math.min(to, context.lobby().lastFrame())) {
                int frame = ++last[player];
                inputs[player][frame % inputs[player].length] =
                        context.host().inputs().input(player, frame);
                context.count(NetcodeCounters.Count.BOT_INPUTS, player == context.self() ? 0 : 1);
            }
        }
    }

    /** Only valid for a frame that is not yet confirmed. */
    boolean has(int player, int frame) {
        return drives(player) && frame >= first[player] && frame <= last[player];
    }

    long input(int player, int frame) {
        return inputs[player][frame % inputs[player].length];
    }

    /** One packet for each driven player, with every input that is not yet confirmed. */
    void send(ClientServerPacketEndpoint link, int confirmed, boolean missesFrames, boolean late) {
        for (int player = 0; player < inputs.length; player++) {
            if (drives(player)) {
                unconfirmed.clear();
                for (int frame = confirmed + 1; has(player, frame); frame++) {
                    unconfirmed.set(unconfirmed.add(), 0, input(player, frame));
                }
                VarintBuffer out = link.beginFrames(PacketType.INPUTS, confirmed + 1);
                link.sendFrames(
                        unconfirmed.packInto(out.putVarint(player).putFlag(missesFrames), 0), missesFrames || late);
            }
        }
    }
}
