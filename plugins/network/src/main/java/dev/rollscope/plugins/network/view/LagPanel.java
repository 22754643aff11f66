package dev.rollscope.plugins.network.view;

import dev.rollscope.analysis.text.Words;
import dev.rollscope.plugins.network.replication.Attribute;
import dev.rollscope.plugins.network.replication.Lags;
import dev.rollscope.ui.widget.Card;
import dev.rollscope.ui.widget.Grid;
import dev.rollscope.ui.widget.Nodes;
import java.util.function.Function;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.control.Tooltip;

/** How each peer was served with the chosen attribute. */
final class LagPanel {
    private record Row(String name, Attribute.Service service) {
        String lag(Function<Lags, Long> which) {
            return service.lags().map(which).map(Words::number).orElse(Figures.UNKNOWN);
        }
    }

    private LagPanel() {}

    static Card create(NetworkState state) {
        TableView<Row> table = Grid.table("lag-table", (_, _) -> {}, row -> {
            state.match.focusPeer(row.service.peer());
            state.reveal(row.service.peer());
        });
        new Columns<>(table)
                .peer("receiver", 70, 110, row -> row.service.peer(), Row::name)
                .number("arrived", 74, row -> row.service.arrived() + " of " + row.service.owed())
                .number("median", 56, row -> row.lag(Lags::median))
                .number("p95", 40, row -> row.lag(Lags::p95))
                .number("max", 42, row -> row.lag(Lags::longest))
                .number("batches", 60, row -> Words.number(row.service.batches()))
                .number("full", 36, row -> Words.number(row.service.fullSyncs()));
        table.setPlaceholder(Grid.placeholder("No log here shows the attribute coming in, or being due."));
        state.story.subscribe(shown -> Grid.update(
                table.getItems(),
                shown.stream()
                        .flatMap(story -> story.strands().stream()
                                .map(Story.Strand::service)
                                .filter(service -> service.owed() > 0)
                                .map(service -> new Row(story.survey().nameOf(service.peer()), service)))
                        .toList()));
        Label unit = Nodes.label("in frames, from set to applied", "muted");
        unit.setTooltip(
                new Tooltip(
                        "The receiver's frame less the author's. Clients run ahead of a server,\nso lag towards one reads short, or below zero."));
        return new Card("lag", "Lag", table, unit);
    }
}
