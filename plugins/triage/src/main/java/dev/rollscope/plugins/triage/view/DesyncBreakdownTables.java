package dev.rollscope.plugins.triage.view;

import static dev.rollscope.analysis.text.NumberFormatter.whole;
import static dev.rollscope.plugins.triage.view.TriageTableFactory.addText;

import dev.rollscope.plugins.triage.DesyncRate;
import dev.rollscope.plugins.triage.TriageMatchSummary;
import dev.rollscope.plugins.triage.TriageResult;
import dev.rollscope.plugins.triage.TriageResult.Group;
import dev.rollscope.plugins.triage.TriagedMatch;
import dev.rollscope.plugins.triage.view.TriageMatchFilter.Facet;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.CompactTableViewFactory;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.PercentBar;
import dev.rollscope.ui.widget.ScreenContentExporter;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.SelectionModel;
import javafx.scene.control.TableView;
import org.jspecify.annotations.Nullable;

/** The desyncs by signature, build and platform. Selecting a row narrows the list of matches to it. */
final class DesyncBreakdownTables {
    private DesyncBreakdownTables() {}

    static Node signatures(TriageResult triage, TriageMatchFilter filter, Consumer<TriagedMatch> open) {
        List<Group> groups = triage.groups();
        TableView<Group> table = TriageTableFactory.selectable(
                "signatures", "No match desynced.", group -> open.accept(group.example()));
        int most =
                groups.stream().mapToInt(group -> group.matches().size()).max().orElse(1);
        addText(table, "Cause and attribute", 140, 330, Group::signature, "code");
        Function<Group, String> size = group -> whole(group.matches().size());
        addText(table, "Matches", 58, 58, size);
        addBar(table, (bar, group) -> bar.show((double) group.matches().size() / most, "-rs-bad"));
        Function<Group, String> earliest =
                group -> "frame " + group.example().frame().orElseThrow();
        addText(table, "Earliest", 70, 90, earliest, "muted");
        Function<String, Facet> facet =
                signature -> new Facet(signature, match -> match.signature().equals(Optional.of(signature)));
        fill(table, groups, filter, facet.compose(Group::signature));
        Function<Group, List<String>> cells =
                group -> List.of(group.signature(), "" + group.matches().size());
        ScreenContentExporter.offerCopy(table, List.of("signature", "matches"), groups, cells);
        Label count = BasicWidgetFactory.label(whole(groups.size()), "muted");
        return new PanelCard("signatures-card", "Desyncs by signature", table, count);
    }

    /** {@code key} is the entry of the header's {@code meta} by which the rates are split. */
    static Node rates(
            String key,
            List<DesyncRate> rates,
            Function<TriageMatchSummary, @Nullable String> valueOf,
            TriageMatchFilter filter) {
        String advice = "Log `" + key + "` in the header's `meta` to split the rate by it.";
        TableView<DesyncRate> table = TriageTableFactory.selectable(key + "s", advice, _ -> {});
        double scale = rates.stream()
                .filter(rate -> rate.desyncs() > 0)
                .mapToDouble(DesyncRate::high)
                .max()
                .orElse(1);
        addText(table, "", 80, 260, DesyncRate::label);
        addText(table, "Desynced", 72, 76, DesyncRate::sample);
        addText(table, "Rate", 42, 44, DesyncRate::percent, "strong");
        addBar(table, (bar, rate) -> {
            bar.show(rate.share().orElse(0) / scale, "-rs-bad");
            bar.showRange(rate.low() / scale, rate.decided() == 0 ? 0 : Math.min(1, rate.high() / scale));
        });
        addText(table, "95% interval", 80, 80, DesyncRate::interval, "muted");
        Function<DesyncRate, Facet> facet = rate -> new Facet(
                key + " " + rate.label(), match -> Objects.equals(valueOf.apply(match.outcome()), rate.value()));
        fill(table, rates, filter, facet);
        Function<DesyncRate, List<String>> cells =
                rate -> List.of(rate.label(), "" + rate.desyncs(), "" + rate.decided(), "" + rate.undecided());
        ScreenContentExporter.offerCopy(table, List.of(key, "desyncs", "judged", "not judged"), rates, cells);
        return new PanelCard(key + "s-card", "Desync rate by " + key, table);
    }

    private static <R> void addBar(TableView<R> table, BiConsumer<PercentBar, R> show) {
        table.getColumns().add(CompactTableViewFactory.column("", 30, 90, () -> {
            PercentBar bar = new PercentBar(Short.MAX_VALUE);
            return new CompactTableViewFactory.Cell<>(bar, row -> show.accept(bar, row));
        }));
    }

    private static <R> void fill(TableView<R> table, List<R> rows, TriageMatchFilter filter, Function<R, Facet> facet) {
        table.getItems().setAll(rows);
        SelectionModel<R> selection = table.getSelectionModel();
        selection
                .selectedItemProperty()
                .subscribe(row -> Optional.ofNullable(row).map(facet).ifPresent(filter.facet()::set));
        filter.facet().subscribe(_ -> {
            if (!selection.isEmpty() && !filter.isOn(facet.apply(selection.getSelectedItem()))) {
                selection.clearSelection();
            }
        });
    }
}
