package dev.rollscope.analysis.peer;

import dev.rollscope.analysis.diff.NumberComparison;
import dev.rollscope.model.Hash;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.value.Value;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a peer's hashes reveal about its hash function, such as that it is a stub.
 *
 * @param unchangedFrames on how many of the last frames the hash is the same
 * @param unchangedFrom the first of those frames
 * @param changes whether any earlier hash is different
 * @param throughDouble whether they are 64-bit integers that were rounded to doubles, as JavaScript and Lua do
 */
@PluginApi
public record StubHashDetector(
        @Nullable Hash first, int unchangedFrames, long unchangedFrom, boolean changes, boolean throughDouble) {
    /** A hash that is the same on fewer frames may only show that the game stood still. */
    private static final int MANY_FRAMES = 10;

    private static final int SAMPLED_HASHES = 8;
    private static final int FEWEST_WIDE_HASHES = 3;

    static StubHashDetector of(RecordedPasses passes, IntFunction<@Nullable Hash> hashes) {
        Hash last = null;
        long from = Long.MAX_VALUE;
        int frames = 0;
        boolean changes = false;
        for (int pass = passes.size() - 1; pass >= 0 && !changes; pass--) {
            Hash hash = hashes.apply(pass);
            changes = hash != null && last != null && !hash.equals(last);
            if (hash != null && !changes && passes.frame(pass) < from) {
                last = hash;
                from = passes.frame(pass);
                frames++;
            }
        }
        List<Hash> opening = IntStream.range(0, last == null ? 0 : passes.size())
                .boxed()
                .flatMap(pass -> Stream.ofNullable(hashes.apply(pass)))
                .distinct()
                .limit(changes ? SAMPLED_HASHES : 1)
                .toList();
        List<BigDecimal> wide =
                opening.stream().flatMap(hash -> wideInteger(hash).stream()).toList();
        boolean rounded = wide.size() >= FEWEST_WIDE_HASHES
                && wide.stream().allMatch(number -> NumberComparison.isDouble(new Value.Wide(number)));
        return new StubHashDetector(opening.isEmpty() ? null : opening.getFirst(), frames, from, changes, rounded);
    }

    private static Optional<BigDecimal> wideInteger(Hash hash) {
        boolean isInteger = hash instanceof Hash.Int || (hash instanceof Hash.Other other && other.integer());
        return Optional.of(hash)
                .filter(_ -> isInteger)
                .map(integer -> new BigDecimal(integer.text()))
                .filter(number -> number.abs().doubleValue() >= 0x1p55);
    }

    /** Whether this peer's hash is the other's, rounded to a double. */
    public boolean roundsTo(Hash own, Hash other) {
        if (!throughDouble || !(own instanceof Hash.Int || (own instanceof Hash.Other integer && integer.integer()))) {
            return false;
        }
        Optional<BigDecimal> whole = other instanceof Hash.Hex hex
                ? Optional.of(new BigDecimal(Long.toUnsignedString(hex.bits())))
                : wideInteger(other);
        return whole.stream()
                .flatMap(number -> Stream.of(number, number.subtract(BigDecimal.TWO.pow(Long.SIZE))))
                .anyMatch(number -> number.doubleValue() == new BigDecimal(own.text()).doubleValue());
    }

    public boolean isConstant() {
        return !changes && unchangedFrames > 1;
    }

    /** The frame after which the hash never changes again, so that its agreement shows nothing. */
    public OptionalLong frozenAt() {
        return isConstant() || unchangedFrames >= MANY_FRAMES ? OptionalLong.of(unchangedFrom) : OptionalLong.empty();
    }

    /** Whether the hash is plainly a stub, so that a difference from another peer's means nothing. */
    public boolean isStubBeside(StubHashDetector other) {
        if (first == null || !isConstant()) {
            return false;
        }
        boolean startsAlike = other.first != null && first.sameAs(other.first);
        return (unchangedFrames >= MANY_FRAMES && !startsAlike)
                || first.text().chars().allMatch(digit -> digit == '0' || digit == 'x');
    }
}
