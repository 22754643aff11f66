package dev.rollscope.plugins.network.clock;

import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.Event;
import dev.rollscope.model.FrameRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A stretch of one peer's time, in milliseconds on its own clock.
 *
 * @param timed false if the log has no times, in which case updates are placed one frame length apart
 */
public record PeerWallClockSpan(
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

    /** One update of the game loop: perhaps a restore, and then passes. */
    public record Update(OptionalLong restored, double restoreMs, List<TimedPass> passes) {
        public double time() {
            return passes.getFirst().time;
        }

        public long count(boolean resimulated) {
            return passes.stream()
                    .filter(timedPass -> timedPass.resimulated == resimulated)
                    .count();
        }

        public double costMs(boolean resimulated) {
            return passes.stream()
                    .filter(timedPass -> timedPass.resimulated == resimulated && timedPass.costMs > 0)
                    .mapToDouble(TimedPass::costMs)
                    .sum();
        }

        public double costMs() {
            return restoreMs + costMs(true) + costMs(false);
        }

        /** For example "restored frame 41, resimulated 3 frames, simulated frame 45". */
        public String describe() {
            List<String> parts = new ArrayList<>();
            restored.ifPresent(frame -> parts.add("restored frame " + frame));
            if (count(true) > 0) {
                parts.add("resimulated " + MessagePhrases.count(count(true), "frame"));
            }
            passes.stream()
                    .filter(timedPass -> !timedPass.resimulated)
                    .findFirst()
                    .ifPresent(first -> parts.add(
                            "simulated " + MessagePhrases.frames(new FrameRange(first.frame, passes.getLast().frame))));
            return String.join(", ", parts);
        }
    }

    /**
     * The real inputs of other players for one frame, which arrived together.
     *
     * @param mispredicted the players whose input had been mispredicted
     * @param sampled when the earliest of them was sampled. Empty if this peer reached that frame only after they
     *     arrived.
     */
    public record Input(
            long frame, double time, List<String> players, List<String> mispredicted, Optional<InputSampled> sampled) {}

    /**
     * The sender's clock is unknown, so the time is when this peer reached the frame at which the input was sampled.
     */
    public record InputSampled(long frame, double time) {}

    public record Packet(double time, Event.Packet logged) {}

    /** A time without a new frame. It has the name of a mark in it, such as "stall". */
    public record Wait(double from, double to, String name) {}
}
