package dev.rollscope.analysis.peer;

import dev.rollscope.model.Hash;
import dev.rollscope.model.Passes;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Whether a peer's hash ever changes. */
enum HashVariety {
    MAY_VARY,
    /** The same on each of a few frames, in which the game may have stood still. */
    CONSTANT,
    /** Always zero or empty, or the same on many frames. */
    STUB;

    private static final int MANY_FRAMES = 10;

    static HashVariety of(Passes passes, IntFunction<@Nullable Hash> hashes) {
        Hash first = null;
        long frame = Long.MIN_VALUE;
        int frames = 0;
        for (int pass = 0; pass < passes.size(); pass++) {
            Hash hash = hashes.apply(pass);
            if (hash != null && first != null && !hash.equals(first)) {
                return MAY_VARY;
            }
            if (hash != null && passes.frame(pass) > frame) {
                first = hash;
                frame = passes.frame(pass);
                frames++;
            }
        }
        if (first == null || frames < 2) {
            return MAY_VARY;
        }
        return frames >= MANY_FRAMES || first.text().isBlank() || first.sameAs(new Hash.Int(0)) ? STUB : CONSTANT;
    }
}
