package dev.rollscope.ui.debug;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.state.Navigation;
import dev.rollscope.ui.widget.Card;
import dev.rollscope.ui.widget.Nodes;
import dev.rollscope.ui.widget.Remarks;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import javafx.scene.control.Label;

/** Causes, findings and reading problems. A click on one, or on its evidence, goes to where it points. */
final class FindingsPanel {
    private final MatchState state;
    private final Remarks list = new Remarks("finding-list");
    private final Label count = Nodes.label("", "muted");

    FindingsPanel(MatchState state) {
        this.state = state;
    }

    Card card() {
        state.spread()
                .result()
                .map(result -> FindingEntry.of(state.document().get(), result.spread()))
                .subscribe(entries -> {
                    count.setText(entries.isEmpty() ? "" : Integer.toString(entries.size()));
                    list.show(
                            entries.stream().map(this::remark).toList(),
                            "Nothing stands out, and every log was read without a problem.");
                });
        return new Card("findings", "Findings", list, count);
    }

    private Remarks.Remark remark(FindingEntry entry) {
        List<Remarks.Line> lines =
                new ArrayList<>(List.of(Remarks.Line.of(entry.detail().text())));
        entry.evidence().forEach(item -> lines.add(new Remarks.Line(item.text(), Remarks.Voice.EVIDENCE, link(item))));
        if (!entry.next().isEmpty()) {
            lines.add(new Remarks.Line("Next: " + entry.next(), Remarks.Voice.ADVICE, Optional.empty()));
        }
        return new Remarks.Remark(entry.title(), entry.tag(), OptionalInt.empty(), lines, link(entry.detail()));
    }

    private Optional<Runnable> link(Evidence target) {
        return target.frame().isPresent() || target.path() != null
                ? Optional.of(() -> new Navigation(state).follow(target))
                : Optional.empty();
    }
}
