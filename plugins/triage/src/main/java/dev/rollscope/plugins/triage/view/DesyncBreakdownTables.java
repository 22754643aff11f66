package dev.rollscope.plugins.triage.view;

import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.plugins.triage.DesyncRate;
import dev.rollscope.plugins.triage.MatchOutcome;
import dev.rollscope.plugins.triage.TriageResult;
import dev.rollscope.plugins.triage.TriagedMatch;
import dev.rollscope.ui.widget.DenseTable;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.PercentBar;
import dev.rollscope.ui.widget.UiExporter;
import dev.rollscope.ui.widget.UiFactory;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import org.jspecify.annotations.Nullable;

/** The desyncs by signature, build and platform. Picking a row narrows the list of matches to it. */
final class DesyncBreakdownTables {
    private DesyncBreakdownTables() {}

    static Node signatures(TriageResult triage, TriageMatchFilter filter, Consumer<TriagedMatch> open) {
        TableView<TriageResult.Group> table = TriageTableFactory.selectable(
                "signatures", "No match desynced.", group -> open.accept(group.example()));
        int most = triage.groups().stream()
                .mapToInt(group -> group.matches().size())
                .max()
                .orElse(1);
        table.getColumns()
                .addAll(List.of(
                        TriageTableFactory.text("Cause and field", 140, 330, TriageResult.Group::signature, "code"),
                        TriageTableFactory.text(
                                "Matches",
                                58,
                                58,
                                group -> NumberFormatter.whole(group.matches().size())),
                        meter((bar, group) -> bar.show((double) group.matches().size() / most, "-rs-bad")),
                        TriageTableFactory.text(
                                "Earliest",
                                70,
                                90,
                                group -> "frame " + group.example().frame().orElseThrow(),
                                "muted")));
        fill(
                table,
                triage.groups(),
                filter,
                group -> new TriageMatchFilter.Facet(
                        group.signature(), match -> match.signature().equals(Optional.of(group.signature()))));
        UiExporter.offerCopy(
                table,
                () -> UiExporter.withHeader(
                        List.of("signature", "matches"),
                        triage.groups().stream()
                                .map(group -> List.of(
                                        group.signature(),
                                        Integer.toString(group.matches().size())))));
        return new PanelCard(
                "signatures-card",
                "Desyncs by signature",
                table,
                UiFactory.label(NumberFormatter.whole(triage.groups().size()), "muted"));
    }

    /** {@code key} is the header's word for what is split by. */
    static Node rates(
            String key,
            List<DesyncRate> rates,
            Function<MatchOutcome, @Nullable String> valueOf,
            TriageMatchFilter filter) {
        TableView<DesyncRate> table = TriageTableFactory.selectable(
                key + "s", "Log `" + key + "` in the header's `meta` to split the rate by it.", _ -> {});
        double scale = rates.stream()
                .filter(rate -> rate.desyncs() > 0)
                .mapToDouble(DesyncRate::high)
                .max()
                .orElse(1);
        table.getColumns()
                .addAll(List.of(
                        TriageTableFactory.text("", 80, 260, DesyncRate::label),
                        TriageTableFactory.text("Desynced", 72, 76, DesyncRate::sample),
                        TriageTableFactory.text("Rate", 42, 44, DesyncRate::percent, "strong"),
                        meter((bar, rate) -> {
                            bar.show(rate.share().orElse(0) / scale, "-rs-bad");
                            bar.showRange(
                                    rate.low() / scale, rate.decided() == 0 ? 0 : Math.min(1, rate.high() / scale));
                        }),
                        TriageTableFactory.text("95% range", 74, 74, DesyncRate::interval, "muted")));
        fill(
                table,
                rates,
                filter,
                rate -> new TriageMatchFilter.Facet(
                        key + " " + rate.label(),
                        match -> Objects.equals(valueOf.apply(match.outcome()), rate.value())));
        UiExporter.offerCopy(
                table,
                () -> UiExporter.withHeader(
                        List.of(key, "desyncs", "judged", "not judged"),
                        rates.stream()
                                .map(rate -> List.of(
                                        rate.label(),
                                        Integer.toString(rate.desyncs()),
                                        Integer.toString(rate.decided()),
                                        Integer.toString(rate.undecided())))));
        return new PanelCard(key + "s-card", "Rate by " + key, table);
    }

    private static <R> TableColumn<R, R> meter(BiConsumer<PercentBar, R> show) {
        return DenseTable.column("", 30, 90, () -> {
            PercentBar bar = new PercentBar(Short.MAX_VALUE);
            return new DenseTable.Cell<>(bar, row -> show.accept(bar, row));
        });
    }

    private static <R> void fill(
            TableView<R> table, List<R> rows, TriageMatchFilter filter, Function<R, TriageMatchFilter.Facet> facetOf) {
        table.getItems().setAll(rows);
        ObservableValue<Optional<TriageMatchFilter.Facet>> picked = table.getSelectionModel()
                .selectedItemProperty()
                .map(facetOf.andThen(Optional::of))
                .orElse(Optional.empty());
        picked.subscribe(facet -> facet.ifPresent(filter.facet()::set));
        filter.facet().subscribe(_ -> {
            if (picked.getValue().filter(filter::isOn).isEmpty()) {
                table.getSelectionModel().clearSelection();
            }
        });
    }
}
