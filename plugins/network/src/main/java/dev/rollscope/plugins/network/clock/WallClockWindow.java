package dev.rollscope.plugins.network.clock;

import dev.rollscope.analysis.text.Wording;
import dev.rollscope.model.Event;
import dev.rollscope.model.FrameRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A stretch of one peer's time, in milliseconds on its own clock.
 *
 * @param timed false where the log has no times, and updates are set a tick apart
 */
public record WallClockWindow(
        int peer,
        double from,
        double to,
        boolean timed,
        List<Update> updates,
        List<Input> inputs,
        List<Packet> packets,
        List<Wait> waits) {
    /** One pass. The cost is NaN if it was not logged. */
    public record TimedPass(int pass, long frame, double time, double costMs, boolean resimulated) {}

    /** What the peer did in one go: perhaps a restore, then passes. */
    public record Update(OptionalLong restored, double restoreMs, List<TimedPass> passes) {
        public double time() {
            return passes.getFirst().time;
        }

        public long count(boolean again) {
            return passes.stream()
                    .filter(timedPass -> timedPass.resimulated == again)
                    .count();
        }

        public double costMs(boolean again) {
            return passes.stream()
                    .filter(timedPass -> timedPass.resimulated == again && timedPass.costMs > 0)
                    .mapToDouble(TimedPass::costMs)
                    .sum();
        }

        public double costMs() {
            return restoreMs + costMs(true) + costMs(false);
        }

        /** "restored 41, re-ran 3 frames, ran frame 45". */
        public String describe() {
            List<String> parts = new ArrayList<>();
            restored.ifPresent(frame -> parts.add("restored " + frame));
            if (count(true) > 0) {
                parts.add("re-ran " + Wording.count(count(true), "frame"));
            }
            passes.stream()
                    .filter(timedPass -> !timedPass.resimulated)
                    .findFirst()
                    .ifPresent(first ->
                            parts.add("ran " + Wording.frames(new FrameRange(first.frame, passes.getLast().frame))));
            return String.join(", ", parts);
        }
    }

    /**
     * The real inputs of other players for one frame, which arrived together.
     *
     * @param mispredicted those of the players whose input had been guessed wrong
     * @param sampled where the earliest was made, unless this peer came to that frame only after the input
     */
    public record Input(
            long frame, double time, List<String> players, List<String> mispredicted, Optional<InputSampled> sampled) {}

    /** The maker's clock is its own, so the time is when this peer reached the frame that the maker was at. */
    public record InputSampled(long frame, double time) {}

    public record Packet(double time, Event.Packet logged) {}

    /** A spell without a new frame, named after a mark in it. */
    public record Wait(double from, double to, String name) {}
}
