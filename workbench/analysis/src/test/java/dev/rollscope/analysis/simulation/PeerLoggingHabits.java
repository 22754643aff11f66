package dev.rollscope.analysis.simulation;

import java.util.Random;

/** How one peer logs, and what happens to its log. A period of 0 means never. */
record PeerLoggingHabits(
        Style style,
        boolean ringSize,
        boolean restores,
        int hashPeriod,
        int statePeriod,
        States states,
        boolean inputsApart,
        int losses,
        boolean cut,
        boolean reconnects,
        boolean newFileOnReconnect) {

    enum Style {
        CONFIRMED,
        PREDICTED_WITH_RECORDS,
        PREDICTED,
        NEITHER
    }

    enum States {
        WHOLE,
        PATCHES,
        SNAPSHOTS,
        NUMBERED_SNAPSHOTS
    }

    static PeerLoggingHabits draw(Random random, int hashPeriod, int statePeriod, boolean lossy, boolean oneMatch) {
        Style style = pick(random, Style.values());
        int losses = lossy ? random.nextInt(3) : 0;
        boolean reconnects = random.nextInt(5) == 0;
        States states = pick(random, States.values());
        // The format does not say where a separate log's records fall among gaps and stretches.
        boolean orderMatters = style != Style.CONFIRMED && (losses > 0 || reconnects);
        boolean inputsApart = logsRecords(style) && !orderMatters && random.nextInt(3) == 0;
        return new PeerLoggingHabits(
                style,
                random.nextInt(4) > 0,
                random.nextBoolean(),
                hashPeriod,
                statePeriod,
                (states == States.PATCHES && statePeriod != 1) || (states == States.NUMBERED_SNAPSHOTS && losses > 0)
                        ? States.WHOLE
                        : states,
                inputsApart,
                losses,
                random.nextInt(3) == 0,
                reconnects,
                reconnects && oneMatch && !inputsApart && random.nextBoolean());
    }

    @SafeVarargs
    static <T> T pick(Random random, T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    static boolean logsRecords(Style style) {
        return style == Style.CONFIRMED || style == Style.PREDICTED_WITH_RECORDS;
    }

    boolean hashes(int frame) {
        return hashPeriod > 0 && frame % hashPeriod == 0;
    }

    boolean showsState(int frame) {
        return statePeriod > 0 && frame % statePeriod == 0;
    }

    boolean writesLate() {
        return states == States.SNAPSHOTS || states == States.NUMBERED_SNAPSHOTS;
    }
}
