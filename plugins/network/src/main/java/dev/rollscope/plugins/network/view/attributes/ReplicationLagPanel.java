package dev.rollscope.plugins.network.view.attributes;

import dev.rollscope.analysis.performance.sampling.Percentiles;
import dev.rollscope.analysis.text.DisplayUnit;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.plugins.network.replication.ReplicatedAttribute;
import dev.rollscope.plugins.network.view.model.CopyableTableColumns;
import dev.rollscope.plugins.network.view.model.NetworkViewModel;
import dev.rollscope.plugins.network.view.model.ReplicationHistory;
import dev.rollscope.ui.widget.DenseTable;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.UiFactory;
import java.util.function.Function;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.control.Tooltip;

/** A table of how many of the chosen attribute's updates each peer received, and how late. */
final class ReplicationLagPanel {
    private record Row(String name, ReplicatedAttribute.Received received) {
        String lag(Function<Percentiles, Double> which) {
            return DisplayUnit.COUNT.text(received.lags().map(which).orElse(Double.NaN));
        }
    }

    private ReplicationLagPanel() {}

    private static DenseTable.Cell<Row> nameCell() {
        Label label = UiFactory.label("");
        label.setGraphicTextGap(6);
        return new DenseTable.Cell<>(label, row -> {
            label.setText(row.name);
            label.setGraphic(UiFactory.peerDot(row.received.peer()));
        });
    }

    static PanelCard create(NetworkViewModel model) {
        TableView<Row> table = DenseTable.table("lag-table", (_, _) -> {}, row -> {
            model.match.focusPeer(row.received.peer());
            model.reveal(row.received.peer());
        });
        new CopyableTableColumns<>(table)
                .custom("receiver", 70, 110, Row::name, ReplicationLagPanel::nameCell)
                .number("arrived", 74, row -> row.received.arrived() + " of " + row.received.expected())
                .number("median", 56, row -> row.lag(Percentiles::p50))
                .number("p95", 40, row -> row.lag(Percentiles::p95))
                .number("max", 42, row -> row.lag(Percentiles::max))
                .number("batches", 60, row -> NumberFormatter.whole(row.received.batches()))
                .number("full", 36, row -> NumberFormatter.whole(row.received.fullSyncs()));
        table.setPlaceholder(DenseTable.placeholder("None of these peers received the attribute or was meant to."));
        model.history.subscribe(shown -> DenseTable.update(
                table.getItems(),
                shown.stream()
                        .flatMap(history -> history.peers().stream()
                                .map(ReplicationHistory.AtPeer::statistics)
                                .filter(statistics -> statistics.expected() > 0)
                                .map(statistics -> new Row(history.analysis().nameOf(statistics.peer()), statistics)))
                        .toList()));
        Label unit = UiFactory.label("in frames, from set to applied", "muted");
        unit.setTooltip(new Tooltip("The receiver's frame minus the sender's. Clients run ahead of the server,\n"
                + "so lag towards the server looks short, or even negative."));
        return new PanelCard("lag", "Lag", table, unit);
    }
}
