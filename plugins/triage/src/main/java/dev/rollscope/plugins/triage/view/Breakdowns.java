package dev.rollscope.plugins.triage.view;

import dev.rollscope.analysis.text.Words;
import dev.rollscope.plugins.triage.Outcome;
import dev.rollscope.plugins.triage.Rate;
import dev.rollscope.plugins.triage.Triage;
import dev.rollscope.plugins.triage.Triaged;
import dev.rollscope.ui.widget.Card;
import dev.rollscope.ui.widget.Export;
import dev.rollscope.ui.widget.Grid;
import dev.rollscope.ui.widget.Meter;
import dev.rollscope.ui.widget.Nodes;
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
final class Breakdowns {
    private Breakdowns() {}

    static Node signatures(Triage triage, Filter filter, Consumer<Triaged> open) {
        TableView<Triage.Group> table =
                Tables.selectable("signatures", "No match desynced.", group -> open.accept(group.example()));
        int most = triage.groups().stream()
                .mapToInt(group -> group.matches().size())
                .max()
                .orElse(1);
        table.getColumns()
                .addAll(List.of(
                        Tables.text("Cause and field", 140, 330, Triage.Group::signature, "code"),
                        Tables.text(
                                "Matches",
                                58,
                                58,
                                group -> Words.number(group.matches().size())),
                        meter((meter, group) ->
                                meter.show((double) group.matches().size() / most, "-rs-bad")),
                        Tables.text(
                                "Earliest",
                                70,
                                90,
                                group -> "frame " + group.example().frame().orElseThrow(),
                                "muted")));
        fill(
                table,
                triage.groups(),
                filter,
                group -> new Filter.Facet(
                        group.signature(), match -> match.signature().equals(Optional.of(group.signature()))));
        Export.offerCopy(
                table,
                () -> Export.headed(
                        List.of("signature", "matches"),
                        triage.groups().stream()
                                .map(group -> List.of(
                                        group.signature(),
                                        Integer.toString(group.matches().size())))));
        return new Card(
                "signatures-card",
                "Desyncs by signature",
                table,
                Nodes.label(Words.number(triage.groups().size()), "muted"));
    }

    /** {@code key} is the header's word for what is split by. */
    static Node rates(String key, List<Rate> rates, Function<Outcome, @Nullable String> valueOf, Filter filter) {
        TableView<Rate> table = Tables.selectable(
                key + "s", "Log `" + key + "` in the header's `meta` to split the rate by it.", _ -> {});
        double scale = rates.stream()
                .filter(rate -> rate.desyncs() > 0)
                .mapToDouble(Rate::high)
                .max()
                .orElse(1);
        table.getColumns()
                .addAll(List.of(
                        Tables.text("", 80, 260, Rate::label),
                        Tables.text("Desynced", 72, 76, Rate::sample),
                        Tables.text("Rate", 42, 44, Rate::percent, "strong"),
                        meter((meter, rate) -> {
                            meter.show(rate.share().orElse(0) / scale, "-rs-bad");
                            meter.showRange(
                                    rate.low() / scale, rate.decided() == 0 ? 0 : Math.min(1, rate.high() / scale));
                        }),
                        Tables.text("95% range", 74, 74, Rate::interval, "muted")));
        fill(
                table,
                rates,
                filter,
                rate -> new Filter.Facet(
                        key + " " + rate.label(),
                        match -> Objects.equals(valueOf.apply(match.outcome()), rate.value())));
        Export.offerCopy(
                table,
                () -> Export.headed(
                        List.of(key, "desyncs", "judged", "not judged"),
                        rates.stream()
                                .map(rate -> List.of(
                                        rate.label(),
                                        Integer.toString(rate.desyncs()),
                                        Integer.toString(rate.decided()),
                                        Integer.toString(rate.undecided())))));
        return new Card(key + "s-card", "Rate by " + key, table);
    }

    private static <R> TableColumn<R, R> meter(BiConsumer<Meter, R> show) {
        return Grid.column("", 30, 90, () -> {
            Meter meter = new Meter(Short.MAX_VALUE);
            return new Grid.Cell<>(meter, row -> show.accept(meter, row));
        });
    }

    private static <R> void fill(TableView<R> table, List<R> rows, Filter filter, Function<R, Filter.Facet> facetOf) {
        table.getItems().setAll(rows);
        ObservableValue<Optional<Filter.Facet>> picked = table.getSelectionModel()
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
