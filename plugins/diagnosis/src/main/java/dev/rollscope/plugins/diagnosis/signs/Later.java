package dev.rollscope.plugins.diagnosis.signs;

import dev.rollscope.analysis.peer.Frames;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Two peers on a frame after their split, where both logged a state. */
public record Later(long frame, Pair pair) {
    /** At doubling distances and then the last, so that following a long match decodes only a few states. */
    public static List<Later> samples(Pair pair, long after) {
        Frames frames = pair.b().peer().settledFrames();
        List<Later> samples = new ArrayList<>();
        int slot = frames.slotFrom(after + 1);
        while (slot < frames.size()) {
            long frame = frames.at(slot);
            slot = add(samples, pair, frame) ? frames.slotFrom(frame + (frame - after)) : slot + 1;
        }
        int sampled = samples.isEmpty() ? frames.size() : frames.slotOf(samples.getLast().frame);
        slot = frames.size() - 1;
        while (slot > sampled && !add(samples, pair, frames.at(slot))) {
            slot--;
        }
        return samples;
    }

    private static boolean add(List<Later> samples, Pair pair, long frame) {
        Optional<Pair> both = pair.at(frame).filter(Pair::hasStates);
        return both.isPresent() && samples.add(new Later(frame, both.get()));
    }
}
