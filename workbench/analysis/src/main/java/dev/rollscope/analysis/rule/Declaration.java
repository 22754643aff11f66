package dev.rollscope.analysis.rule;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.Finding;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.value.AttributePath;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A rule's id, title, rank and required data.
 *
 * @param rank lower runs first, since an earlier cause also explains the evidence for later ones
 * @param needs if any of these is unmet, the rule is not run
 * @param wants if any of these is unmet, the rule is run, but listed as not checked unless it finds something
 */
@PluginApi
public record Declaration(String id, String title, int rank, List<Need> needs, List<Need> wants) {
    public Declaration {
        requireNonNull(id, "id");
        requireNonNull(title, "title");
        needs = List.copyOf(needs);
        wants = List.copyOf(wants);
    }

    public Declaration(String id, String title, int rank, Need... needs) {
        this(id, title, rank, List.of(needs), List.of());
    }

    public Declaration wanting(Need... more) {
        return new Declaration(id, title, rank, needs, List.of(more));
    }

    /** A finding under this rule's id. */
    public Finding finding(String headline, String detail, long frame, @Nullable AttributePath path) {
        return new Finding(id, headline, detail, OptionalLong.of(frame), path);
    }
}
