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
        Later last = null;
        long next = after + 1;
        for (int slot = frames.slotFrom(next); slot < frames.size(); slot++) {
            long frame = frames.at(slot);
            Optional<Pair> both = pair.at(frame).filter(Pair::hasStates);
            if (both.isPresent()) {
                last = new Later(frame, both.get());
                if (frame >= next) {
                    samples.add(last);
                    next = frame + (frame - after);
                }
            }
        }
        if (last != null && samples.getLast().frame != last.frame) {
            samples.add(last);
        }
        return samples;
    }
}
