package dev.rollscope.ui.debug.panels;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.ui.state.CursorNavigator;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.TextEntryList;
import dev.rollscope.ui.widget.UiFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import javafx.scene.control.Label;

/** Causes, findings and reading problems. A click on one, or on its evidence, goes to where it points. */
public final class FindingsPanel {
    private final MatchState state;
    private final TextEntryList list = new TextEntryList("finding-list");
    private final Label count = UiFactory.label("", "muted");

    public FindingsPanel(MatchState state) {
        this.state = state;
    }

    public PanelCard card() {
        state.spread()
                .result()
                .map(result -> FindingListEntry.of(state.document().get(), result.spread()))
                .subscribe(entries -> {
                    count.setText(entries.isEmpty() ? "" : Integer.toString(entries.size()));
                    list.show(
                            entries.stream().map(this::remark).toList(),
                            "Nothing stands out, and every log was read without a problem.");
                });
        return new PanelCard("findings", "Findings", list, count);
    }

    private TextEntryList.Entry remark(FindingListEntry entry) {
        List<TextEntryList.Line> lines =
                new ArrayList<>(List.of(TextEntryList.Line.of(entry.detail().text())));
        entry.evidence()
                .forEach(item ->
                        lines.add(new TextEntryList.Line(item.text(), TextEntryList.Style.EVIDENCE, link(item))));
        if (!entry.next().isEmpty()) {
            lines.add(new TextEntryList.Line("Next: " + entry.next(), TextEntryList.Style.ADVICE, Optional.empty()));
        }
        return new TextEntryList.Entry(entry.title(), entry.tag(), OptionalInt.empty(), lines, link(entry.detail()));
    }

    private Optional<Runnable> link(Evidence target) {
        return target.frame().isPresent() || target.path() != null
                ? Optional.of(() -> new CursorNavigator(state).follow(target))
                : Optional.empty();
    }
}
