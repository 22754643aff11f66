package dev.rollscope.ui.debug.panels;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.ui.View;
import dev.rollscope.ui.debug.DebugPanel;
import dev.rollscope.ui.state.CursorNavigator;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.TextEntryList;
import dev.rollscope.ui.widget.TextEntryList.Line;
import dev.rollscope.ui.widget.TextEntryList.Style;
import dev.rollscope.ui.widget.UiFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import javafx.scene.control.Label;

/** Causes, findings and read problems. A click on one, or on its evidence, moves the cursor to where it points. */
public final class FindingsPanel implements DebugPanel {

    @Override
    public Placement placement() {
        return new Placement(Row.LOWER, 40, 20);
    }

    @Override
    public PanelCard create(View.Context context) {
        MatchState state = context.state();
        TextEntryList list = new TextEntryList("finding-list");
        Label count = UiFactory.label("", "muted");
        state.spread()
                .result()
                .map(result -> FindingListEntry.of(state.document().get(), result.spread()))
                .subscribe(entries -> {
                    count.setText(entries.isEmpty() ? "" : Integer.toString(entries.size()));
                    list.show(
                            entries.stream().map(entry -> linked(entry, state)).toList(),
                            "No findings, and every log was read without a problem.");
                });
        return new PanelCard("findings", "Findings", list, count);
    }

    private static TextEntryList.Entry linked(FindingListEntry entry, MatchState state) {
        List<Line> lines = new ArrayList<>(List.of(Line.of(entry.detail().text())));
        entry.evidence().forEach(item -> lines.add(new Line(item.text(), Style.EVIDENCE, link(item, state))));
        if (!entry.next().isEmpty()) {
            lines.add(new Line("Next: " + entry.next(), Style.ADVICE, Optional.empty()));
        }
        return new TextEntryList.Entry(
                entry.title(), entry.tag(), OptionalInt.empty(), lines, link(entry.detail(), state));
    }

    private static Optional<Runnable> link(Evidence target, MatchState state) {
        return target.frame().isPresent() || target.path() != null
                ? Optional.of(() -> new CursorNavigator(state).follow(target))
                : Optional.empty();
    }
}
