package dev.rollscope.plugins.replay.result;

import dev.rollscope.analysis.Divergence;
import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.rule.CauseRule;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.rule.Lead;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.replay.script.PeerToReproduce;
import dev.rollscope.plugins.replay.script.ReplayRunPart;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Gives the cause that a replay proved. The replay writes it into the header of the run that shows the fault, so the
 * window, {@code diff} and the report all say the same about a folder that {@code replay -o} kept.
 */
public abstract sealed class ReplayCauseRule implements CauseRule {
    private final ReplayRunPart part;
    private final String title;

    private ReplayCauseRule(ReplayRunPart part, String title) {
        this.part = part;
        this.title = title;
    }

    /** What to put into {@code meta} under {@link PeerToReproduce#RESULT_KEY}. */
    static Value stored(ReplayRunPart part, Lead lead) {
        return StructValue.builder()
                .put("dependsOn", new Value.Text(part.key()))
                .put("gist", new Value.Text(lead.gist()))
                .put("summary", new Value.Text(lead.summary()))
                .put(
                        "evidence",
                        new Value.Seq(
                                lead.evidence().stream()
                                        .<Value>map(evidence -> new Value.Text(evidence.text()))
                                        .toList(),
                                ListAlignment.BY_INDEX))
                .put("next", new Value.Text(lead.next()))
                .build();
    }

    @Override
    public Declaration declaration() {
        return new Declaration("depends-on-" + part.key(), title, 0);
    }

    @Override
    public Optional<Lead> explain(Inquiry inquiry) {
        Divergence divergence = inquiry.divergence().orElseThrow();
        for (Peer peer : inquiry.match().peers()) {
            if (peer.recording().header().meta().get(PeerToReproduce.RESULT_KEY) instanceof StructValue stored
                    && text(stored.get("dependsOn")).equals(part.key())
                    && stored.get("evidence") instanceof Value.Seq sentences
                    && inquiry.match().peers().size() == 2) {
                AttributePath path = divergence.differences().isEmpty()
                        ? null
                        : divergence.differences().getFirst().path();
                List<Evidence> evidence = sentences.items().stream()
                        .map(sentence -> Evidence.atFrame(peer, divergence.frame(), text(sentence))
                                .about(path))
                        .toList();
                return Optional.of(new Lead(
                        Lead.Strength.PROVEN,
                        text(stored.get("gist")),
                        text(stored.get("summary")),
                        evidence,
                        text(stored.get("next"))));
            }
        }
        return Optional.empty();
    }

    private static String text(@Nullable Value value) {
        return value instanceof Value.Text(String text) ? text : "";
    }

    public static final class Build extends ReplayCauseRule {
        public Build() {
            super(ReplayRunPart.BUILD, "The build changes the result");
        }
    }

    public static final class Settings extends ReplayCauseRule {
        public Settings() {
            super(ReplayRunPart.SETTINGS, "A setting changes the result");
        }
    }

    public static final class Player extends ReplayCauseRule {
        public Player() {
            super(ReplayRunPart.PLAYER, "The local player changes the result");
        }
    }

    public static final class Inputs extends ReplayCauseRule {
        public Inputs() {
            super(ReplayRunPart.INPUTS, "An input changes the result");
        }
    }

    public static final class Rollbacks extends ReplayCauseRule {
        public Rollbacks() {
            super(ReplayRunPart.ROLLBACKS, "A rollback changes the result");
        }
    }

    public static final class Join extends ReplayCauseRule {
        public Join() {
            super(ReplayRunPart.JOIN, "Joining changes the result");
        }
    }

    public static final class Chance extends ReplayCauseRule {
        public Chance() {
            super(ReplayRunPart.CHANCE, "Chance changes the result");
        }
    }
}
