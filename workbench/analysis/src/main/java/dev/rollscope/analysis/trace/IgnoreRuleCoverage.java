package dev.rollscope.analysis.trace;

import dev.rollscope.analysis.Divergence;
import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.compare.FrameComparator;
import dev.rollscope.analysis.diff.PeerValuesAtPath;
import dev.rollscope.analysis.diff.ValueDiff;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.model.Pass;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.AttributePathPatternMatcher;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the user's ignore rules kept out of a comparison. Attributes are counted on one frame: the first that differs, or
 * else the last whose states were compared.
 *
 * @param differing how many of the {@code attributes} differ between the peers there
 */
@PluginApi
public record IgnoreRuleCoverage(List<PathPattern> rules, OptionalLong frame, int attributes, int differing) {

    /** Reads one state of each peer, and only if there are rules. */
    public static IgnoreRuleCoverage of(MatchAnalysis analysis) {
        Match match = analysis.match();
        OptionalLong frame = match.ignored().isEmpty() ? OptionalLong.empty() : frameToCount(analysis);
        if (frame.isEmpty()) {
            return new IgnoreRuleCoverage(match.ignored(), frame, 0, 0);
        }
        FrameComparator comparator = analysis.comparison().comparator(ComparisonSide.settled(match, frame.getAsLong()));
        List<@Nullable Value> states = new ArrayList<>();
        for (int side = 0; side < comparator.sides().size(); side++) {
            Optional.ofNullable(comparator.state(side)).ifPresent(states::add);
        }
        AttributePathPatternMatcher mask = AttributePathPatternMatcher.of(match.ignored());
        List<PeerValuesAtPath> covered = leaves(
                        PeerValuesAtPath.at(AttributePath.ROOT, AttributePathPatternMatcher.of(match.local()), states))
                .filter(leaf -> mask.covers(leaf.path()))
                .toList();
        return new IgnoreRuleCoverage(match.ignored(), frame, covered.size(), (int)
                covered.stream().filter(IgnoreRuleCoverage::differs).count());
    }

    private static OptionalLong frameToCount(MatchAnalysis analysis) {
        Comparison comparison = analysis.comparison();
        FrameSet compared =
                comparison.frames().where(slot -> comparison.states(slot).isAnswer());
        return compared.before(analysis.divergence().map(Divergence::frame).orElse(Pass.MAX_FRAME) + 1);
    }

    private static Stream<PeerValuesAtPath> leaves(PeerValuesAtPath node) {
        if (node.isLocal()) {
            return Stream.empty();
        }
        return node.branches() ? node.children().stream().flatMap(IgnoreRuleCoverage::leaves) : Stream.of(node);
    }

    private static boolean differs(PeerValuesAtPath leaf) {
        List<@Nullable Value> sides = leaf.sides();
        return IntStream.range(1, sides.size())
                .mapToObj(side -> PeerValuesAtPath.at(
                        leaf.path(),
                        AttributePathPatternMatcher.NONE,
                        Arrays.asList(sides.getFirst(), sides.get(side))))
                .anyMatch(pair -> !new ValueDiff(ValueDiff.STRICT, false, 1)
                        .run(pair)
                        .mismatches()
                        .isEmpty());
    }

    /** "2 ignore rules cover 14 attributes, of which 3 differ at frame 893". */
    public String summary() {
        String count = MessagePhrases.count(rules.size(), "ignore rule");
        if (frame.isEmpty()) {
            return count;
        }
        return count + (rules.size() == 1 ? " covers " : " cover ") + MessagePhrases.count(attributes, "attribute")
                + (attributes == 0
                        ? ""
                        : ", of which " + NumberFormatter.whole(differing) + (differing == 1 ? " differs" : " differ"))
                + " at frame " + frame.getAsLong();
    }
}
