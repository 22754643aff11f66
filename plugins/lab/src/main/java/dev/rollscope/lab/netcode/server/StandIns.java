package dev.rollscope.lab.netcode.server;

import dev.rollscope.lab.netcode.BotHost;
import dev.rollscope.lab.netcode.Counters;
import dev.rollscope.lab.netcode.Lobby;
import dev.rollscope.lab.netcode.peer.Context;
import java.util.Comparator;
import java.util.stream.IntStream;

/** Finds a bot for each player who has dropped, and hands control back when they return. */
final class StandIns {
    private final Context context;
    private final Seat[] seats;

    StandIns(Context context, Seat[] seats) {
        this.context = context;
        this.seats = seats;
    }

    void update(long now, int frame) {
        for (int player = 0; player < seats.length; player++) {
            int driver = seats[player].driver();
            if (driver == player && !seats[player].isPresent(now)) {
                context.journal().markPlayer("disconnect", frame, player);
                takeOver(player, now, frame);
            } else if (driver != player && driver != Lobby.SERVER && !isPlaying(driver, now)) {
                takeOver(player, now, frame);
            }
        }
    }

    private void takeOver(int player, long now, int frame) {
        int host = context.tuning().bots() == BotHost.CLIENT ? bestClient(now) : Lobby.SERVER;
        seats[player].handTo(host);
        context.count(Counters.Count.BOT_TAKEOVERS);
        context.journal()
                .markPlayer(
                        "ai-takeover", frame, player, "host", context.lobby().nameOf(host));
    }

    /** The server, if no client is playing. */
    private int bestClient(long now) {
        return IntStream.range(0, seats.length)
                .filter(player -> isPlaying(player, now))
                .boxed()
                .min(Comparator.<Integer>comparingInt(player -> Integer.bitCount(botsOf(player)))
                        .thenComparingInt(player -> seats[player].roundTripMillis()))
                .orElse(Lobby.SERVER);
    }

    private boolean isPlaying(int player, long now) {
        return seats[player].driver() == player && seats[player].isPresent(now) && seats[player].wantsFrames();
    }

    void release(int player, int frame) {
        if (seats[player].driver() != player) {
            seats[player].handTo(player);
            context.journal().markPlayer("ai-release", frame, player);
        }
    }

    /** A bit for each other player whom this client drives. */
    int botsOf(int client) {
        int bots = 0;
        for (int player = 0; player < seats.length; player++) {
            bots |= player != client && seats[player].driver() == client ? 1 << player : 0;
        }
        return bots;
    }
}
