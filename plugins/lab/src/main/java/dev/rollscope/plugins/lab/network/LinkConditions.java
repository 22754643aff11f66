package dev.rollscope.plugins.lab.network;

import java.io.Serializable;

/** The delay and loss in one direction of one channel. Rates are in percent of packets.
 *
 * @param jitterMs the delay is spread evenly over this much either side of the latency
 * @param burstLoss lost in runs of about {@link #BURST_MS}, on top of {@code loss}
 * @param reordering held back for long enough to be overtaken
 */
public record LinkConditions(
        double latencyMs, double jitterMs, double loss, double burstLoss, double duplication, double reordering)
        implements Serializable {

    public static final int BURST_MS = 200;
    private static final int LONGEST_MS = 450;
    private static final int LARGEST_SHARE = 50;

    public LinkConditions {
        check("Half the round trip", latencyMs, LONGEST_MS, " ms");
        check("The jitter", jitterMs, LONGEST_MS, " ms");
        check("The loss", loss, LARGEST_SHARE, "%");
        check("The burst loss", burstLoss, LARGEST_SHARE, "%");
        check("The duplication", duplication, LARGEST_SHARE, "%");
        check("The reordering", reordering, LARGEST_SHARE, "%");
    }

    private static void check(String what, double value, int most, String unit) {
        if (!(value >= 0 && value <= most)) {
            throw new IllegalArgumentException(what + " must be from 0 to " + most + unit + ", not " + value + ".");
        }
    }
}
