package dev.rollscope.plugins.lab.netcode.server;

import dev.rollscope.plugins.lab.netcode.config.AgreedMatchParameters;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings.BotHost;
import dev.rollscope.plugins.lab.netcode.game.NetcodeCounters;
import dev.rollscope.plugins.lab.netcode.peer.NetcodePeerContext;
import java.util.Comparator;
import java.util.stream.IntStream;

/** Hands each disconnected player to a bot, and hands control back when they return. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record BotTakeoverController(NetcodePeerContext context, ServerPlayerSlot[] slots) {

    void update(long now, int frame) {
        for (int player = 0; player < slots.length; player++) {
            int driver = slots[player].driver();
            if (driver == player && !slots[player].isPresent(now)) {
                context.log().markPlayer("disconnect", frame, player);
                takeOver(player, now, frame);
            } else if (driver != player && driver != AgreedMatchParameters.SERVER && !isPlaying(driver, now)) {
                takeOver(player, now, frame);
            }
        }
    }

    private void takeOver(int player, long now, int frame) {
        int host = context.settings().bots() == BotHost.CLIENT ? bestClient(now) : AgreedMatchParameters.SERVER;
        slots[player].handTo(host);
        context.count(NetcodeCounters.Count.BOT_TAKEOVERS);
        context.log()
                .markPlayer(
                        "ai-takeover", frame, player, "host", context.lobby().nameOf(host));
    }

    /** The server, if no client is playing. */
    private int bestClient(long now) {
        return IntStream.range(0, slots.length)
                .filter(player -> isPlaying(player, now))
                .boxed()
                .min(Comparator.<Integer>comparingInt(player -> Integer.bitCount(botsOf(player)))
                        .thenComparingInt(player -> slots[player].roundTripMillis()))
                .orElse(AgreedMatchParameters.SERVER);
    }

    private boolean isPlaying(int player, long now) {
        return slots[player].driver() == player && slots[player].isPresent(now) && slots[player].wantsFrames();
    }

    void release(int player, int frame) {
        if (slots[player].driver() != player) {
            slots[player].handTo(player);
            context.log().markPlayer("ai-release", frame, player);
        }
    }

    /** A bit for each other player whom this client drives. */
    int botsOf(int client) {
        int bots = 0;
        for (int player = 0; player < slots.length; player++) {
            bots |= player != client && slots[player].driver() == client ? 1 << player : 0;
        }
        return bots;
    }
}
