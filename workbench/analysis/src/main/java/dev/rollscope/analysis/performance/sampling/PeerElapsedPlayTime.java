package dev.rollscope.analysis.performance.sampling;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.Event;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.Recording;
import java.util.OptionalDouble;

/** The time from a peer's first pass to its last, by frame. It is the denominator of every rate. */
@PluginApi
public record PeerElapsedPlayTime(PerformanceSamplesByFrame millis) {

    public PeerElapsedPlayTime(Peer peer) {
        this(peer, new PassCostAttribution(peer));
    }

    PeerElapsedPlayTime(Peer peer, PassCostAttribution attribution) {
        PerformanceSamplesByFrame timed = byClock(peer.recording(), attribution);
        OptionalDouble rate = peer.recording().header().tickRate();
        this(timed.isEmpty() && rate.isPresent() ? byTickRate(peer.index().frames(), rate.getAsDouble()) : timed);
    }

    /** Whether an event falls in that time. Packets are also sent in the lobby and after the last frame. */
    public static boolean includes(Recording recording, int event) {
        int ran = recording.events().passesBefore(event);
        return ran > 0 && ran < recording.passes().size();
    }

    private static PerformanceSamplesByFrame byClock(Recording recording, PassCostAttribution attribution) {
        PerformanceSamplesByFrame.Builder elapsed = new PerformanceSamplesByFrame.Builder();
        RecordedPasses passes = recording.passes();
        recording.replay(new Recording.Visitor() {
            private double clock = Double.NaN;

            // When the clock is set back, as by a restart, no time is added.
            @Override
            public void pass(int pass) {
                double now = passes.timeMs(pass);
                if (PerformanceSamplesByFrame.isPlausible(now - clock)) {
                    elapsed.accumulate(attribution.frameOf(pass), now - clock);
                }
                clock = Double.isFinite(now) ? now : clock;
            }

            // What happened in a gap is not counted, so its time must not be either.
            @Override
            public void event(int event) {
                clock = recording.events().get(event) instanceof Event.Gap ? Double.NaN : clock;
            }
        });
        return elapsed.build();
    }

    private static PerformanceSamplesByFrame byTickRate(FrameSet frames, double rate) {
        PerformanceSamplesByFrame.Builder elapsed = new PerformanceSamplesByFrame.Builder();
        for (int slot = 0; slot < frames.size(); slot++) {
            long passed = slot == 0 ? 1 : frames.at(slot) - frames.at(slot - 1);
            elapsed.add(frames.at(slot), 1000.0 * passed / rate);
        }
        return elapsed.build();
    }

    /** Empty where no time is known to pass on these frames. */
    public OptionalDouble perSecond(double count, FrameRange frames) {
        double rate = 1000 * count / millis.within(frames).sum();
        return Double.isFinite(rate) ? OptionalDouble.of(rate) : OptionalDouble.empty();
    }
}
