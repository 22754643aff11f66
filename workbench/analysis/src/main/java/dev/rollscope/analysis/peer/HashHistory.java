package dev.rollscope.analysis.peer;

import dev.rollscope.model.Hash;
import dev.rollscope.model.Passes;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Whether a peer's hash ever changes.
 *
 * @param constantFor the number of frames that have a hash, if all have the first; else 0
 */
public record HashHistory(@Nullable Hash first, int constantFor) {
    /** On fewer frames the game may have stood still. */
    private static final int MANY_FRAMES = 10;

    static HashHistory of(Passes passes, IntFunction<@Nullable Hash> hashes) {
        Hash first = null;
        long frame = Long.MIN_VALUE;
        int frames = 0;
        for (int pass = 0; pass < passes.size(); pass++) {
            Hash hash = hashes.apply(pass);
            if (hash != null && first != null && !hash.equals(first)) {
                return new HashHistory(first, 0);
            }
            if (hash != null && passes.frame(pass) > frame) {
                first = hash;
                frame = passes.frame(pass);
                frames++;
            }
        }
        return new HashHistory(first, frames);
    }

    /** Agreement in such a hash shows nothing. */
    public boolean isConstant() {
        return constantFor > 1;
    }

    /** Whether it is plainly no checksum, so that a difference from another peer's shows nothing either. */
    public boolean isStubBeside(HashHistory other) {
        if (first == null || !isConstant()) {
            return false;
        }
        boolean startsAlike = other.first != null && first.sameAs(other.first);
        return (constantFor >= MANY_FRAMES && !startsAlike)
                || first.text().chars().allMatch(digit -> digit == '0' || digit == 'x');
    }
}
