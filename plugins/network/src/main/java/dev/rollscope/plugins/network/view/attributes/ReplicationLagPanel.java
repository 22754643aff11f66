package dev.rollscope.plugins.network.view.attributes;

import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.plugins.network.replication.ReplicatedAttribute;
import dev.rollscope.plugins.network.replication.ReplicationLag;
import dev.rollscope.plugins.network.view.model.CopyableTableColumns;
import dev.rollscope.plugins.network.view.model.NetworkNumberFormat;
import dev.rollscope.plugins.network.view.model.NetworkViewModel;
import dev.rollscope.plugins.network.view.model.ReplicationHistory;
import dev.rollscope.ui.widget.DenseTable;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.UiFactory;
import java.util.function.Function;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.control.Tooltip;

/** How each peer was served with the chosen attribute. */
public final class ReplicationLagPanel {
    private record Row(String name, ReplicatedAttribute.PeerStatistics service) {
        String lag(Function<ReplicationLag, Long> which) {
            return service.lags().map(which).map(NumberFormatter::whole).orElse(NetworkNumberFormat.UNKNOWN);
        }
    }

    private ReplicationLagPanel() {}

    public static PanelCard create(NetworkViewModel state) {
        TableView<Row> table = DenseTable.table("lag-table", (_, _) -> {}, row -> {
            state.match.focusPeer(row.service.peer());
            state.reveal(row.service.peer());
        });
        new CopyableTableColumns<>(table)
                .peer("receiver", 70, 110, row -> row.service.peer(), Row::name)
                .number("arrived", 74, row -> row.service.arrived() + " of " + row.service.expected())
                .number("median", 56, row -> row.lag(ReplicationLag::median))
                .number("p95", 40, row -> row.lag(ReplicationLag::p95))
                .number("max", 42, row -> row.lag(ReplicationLag::longest))
                .number("batches", 60, row -> NumberFormatter.whole(row.service.batches()))
                .number("full", 36, row -> NumberFormatter.whole(row.service.fullSyncs()));
        table.setPlaceholder(DenseTable.placeholder("No log here shows the attribute coming in, or being due."));
        state.history.subscribe(shown -> DenseTable.update(
                table.getItems(),
                shown.stream()
                        .flatMap(history -> history.peers().stream()
                                .map(ReplicationHistory.AtPeer::statistics)
                                .filter(statistics -> statistics.expected() > 0)
                                .map(statistics -> new Row(history.analysis().nameOf(statistics.peer()), statistics)))
                        .toList()));
        Label unit = UiFactory.label("in frames, from set to applied", "muted");
        unit.setTooltip(
                new Tooltip(
                        "The receiver's frame less the author's. Clients run ahead of a server,\nso lag towards one reads short, or below zero."));
        return new PanelCard("lag", "Lag", table, unit);
    }
}
