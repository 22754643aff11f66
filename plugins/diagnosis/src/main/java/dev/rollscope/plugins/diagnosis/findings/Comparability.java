package dev.rollscope.plugins.diagnosis.findings;

import dev.rollscope.analysis.Finding;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.FindingRule;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.plugins.diagnosis.causes.FrameOffset;
import dev.rollscope.plugins.diagnosis.signs.Change;
import dev.rollscope.plugins.diagnosis.signs.FirstStates;
import dev.rollscope.plugins.diagnosis.signs.InputShift;
import dev.rollscope.plugins.diagnosis.signs.Kinship;
import dev.rollscope.plugins.diagnosis.signs.Rounding;
import dev.rollscope.plugins.diagnosis.signs.Setup;
import dev.rollscope.plugins.diagnosis.signs.Split;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The logs differ, but perhaps only because they are not of one match, or not of one build. */
public final class Comparability implements FindingRule {
    @Override
    public Declaration declaration() {
        return new Declaration("comparability", "Whether the logs are comparable", 190);
    }

    @Override
    public boolean concerns(Inquiry inquiry) {
        return inquiry.divergence().isPresent() && Split.of(inquiry).isBetweenPeers();
    }

    @Override
    public List<Finding> find(Inquiry inquiry) {
        Split split = Split.of(inquiry);
        List<Finding> found = new ArrayList<>();
        if (areUnrelated(inquiry)) {
            found.add(finding(
                    "unrelated-logs",
                    "These may be logs of different matches",
                    "They share no match id, and every player's inputs differ throughout.",
                    null));
        }
        if (Rounding.explainsAll(inquiry)) {
            Change first = FirstStates.of(inquiry).changes().getFirst();
            found.add(finding(
                    "rounded-numbers",
                    "One log has rounded its numbers",
                    first.evidence().text() + " The games may well agree. Print floats in full, and keep wide integers"
                            + " out of doubles.",
                    first.path()));
        }
        List<Setup.Entry> conflicts = Setup.conflicts(split.peers());
        if (!conflicts.isEmpty() && !split.neverAgreed()) {
            found.add(finding(
                    "headers-differ",
                    "The peers differ in their "
                            + Words.list(
                                    conflicts.stream().map(Setup.Entry::key).toList()),
                    conflicts.getFirst().sentence(),
                    null));
        }
        return found;
    }

    @Override
    public Optional<String> doubtAboutDesync(Inquiry inquiry) {
        return areUnrelated(inquiry)
                        && !FrameOffset.fits(inquiry)
                        && inquiry.match().id() == null
                ? Optional.of(
                        "The logs seem to be of different matches, as when one is left from an earlier run: every player's inputs differ throughout."
                                + " If they are of one match, give them an id with `match` or --match-log.")
                : Optional.empty();
    }

    private static boolean areUnrelated(Inquiry inquiry) {
        return Kinship.of(inquiry).doubted() && InputShift.find(inquiry).isEmpty();
    }

    private static Finding finding(String id, String title, String detail, @Nullable AttributePath path) {
        return new Finding(id, title, detail, OptionalLong.empty(), path);
    }
}
