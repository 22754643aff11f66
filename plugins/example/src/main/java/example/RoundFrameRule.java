package example;

import dev.rollscope.analysis.Finding;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.FindingRule;
import dev.rollscope.analysis.rule.Inquiry;
import java.util.List;

/** Knows something of one game: it saves itself every 600 frames. */
public final class RoundFrameRule implements FindingRule {
    private static final int AUTOSAVE_FRAMES = 600;

    @Override
    public Declaration declaration() {
        return new Declaration("autosave", "Autosave", 1000);
    }

    @Override
    public List<Finding> find(Inquiry inquiry) {
        return inquiry.divergence().stream()
                .filter(divergence -> divergence.frame() % AUTOSAVE_FRAMES == 0)
                .map(divergence -> declaration()
                        .finding("It began on an autosave", "Look at what saving touches.", divergence.frame(), null))
                .toList();
    }
}
