package dev.rollscope.plugins.triage.view;

import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.api.Terminal;
import dev.rollscope.plugins.triage.TriageResult;
import dev.rollscope.plugins.triage.TriageStatus;
import dev.rollscope.plugins.triage.TriagedMatch;
import dev.rollscope.ui.state.Background;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.ButtonFactory;
import dev.rollscope.ui.widget.CompactTableViewFactory;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.ScreenContentExporter;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import org.controlsfx.control.textfield.CustomTextField;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The matches that pass the filter, desyncs first until a column is sorted. */
final class TriageMatchTable {
    private static final List<String> HEADING = List.of(
            "verdict", "match", "path", "frame", "signature", "build", "platform", "peers", "missing", "summary");

    private final TableView<TriagedMatch> table;
    final PanelCard card;

    TriageMatchTable(
            TriageResult triage, TriageMatchFilter filter, Consumer<TriagedMatch> open, Background background) {
        table = TriageTableFactory.selectable("matches", "No match fits the filter.", open);
        addColumns();
        List<TriagedMatch> worstFirst = triage.matches().stream()
                .sorted(Comparator.comparing(TriagedMatch::status))
                .toList();
        Label count = BasicWidgetFactory.rigid(BasicWidgetFactory.label("", "muted"));
        count.setId("matches-count");
        Runnable refresh = () -> {
            Predicate<TriagedMatch> wanted = filter.test(TriageMatchTable::cells);
            table.getItems().setAll(worstFirst.stream().filter(wanted).toList());
            table.sort();
            table.getSelectionModel().selectFirst();
            table.scrollTo(0);
            count.setText(
                    NumberFormatter.whole(table.getItems().size()) + " of " + NumberFormatter.whole(worstFirst.size()));
        };
        filter.facet().subscribe(_ -> refresh.run());
        filter.words().subscribe(refresh);
        Button copy = ButtonFactory.slimButton("Copy", () -> ScreenContentExporter.copyTable(rows().stream()));
        copy.setId("matches-copy");
        Button save = ButtonFactory.slimButton(
                "Save CSV", () -> ScreenContentExporter.saveCsv(table, "matches", background, rows()::stream));
        card = new PanelCard("matches-card", "Matches", table, count, chip(filter), search(filter), copy, save);
    }

    ObservableValue<Optional<TriagedMatch>> selected() {
        var item = table.getSelectionModel().selectedItemProperty();
        return item.map(Optional::of).orElse(Optional.empty());
    }

    private void addColumns() {
        TableColumn<TriagedMatch, TriagedMatch> verdict =
                CompactTableViewFactory.column("Verdict", 104, 104, this::verdictCell);
        table.getColumns().add(verdict);
        sortBy(verdict, TriagedMatch::status);
        addText("Match", 130, TriagedMatch::name);
        sortBy(
                addText("Frame", 56, TriageMatchTable::frame, "code"),
                match -> match.frame().orElse(Long.MAX_VALUE));
        addText("Signature or reason", 350, match -> match.signature().orElse(match.summary()));
        addText("Build", 90, match -> Objects.toString(match.outcome().build(), ""), "muted");
        addText("Platform", 250, match -> Objects.toString(match.outcome().platform(), ""), "muted");
        sortBy(
                addText("Peers", 60, TriageMatchTable::peers, "muted"),
                match -> match.outcome().peers().size());
    }

    private TableColumn<TriagedMatch, TriagedMatch> addText(
            String title, double width, Function<TriagedMatch, String> text, String... css) {
        return sortBy(TriageTableFactory.addText(table, title, 56, width, text, css), text);
    }

    private static <R, K extends Comparable<K>> TableColumn<R, R> sortBy(TableColumn<R, R> column, Function<R, K> key) {
        column.setSortable(true);
        column.setComparator(Comparator.comparing(key));
        return column;
    }

    private static String peers(TriagedMatch match) {
        int logged = match.outcome().peers().size();
        int missing = match.missing().size();
        return logged + (missing == 0 ? "" : " of " + (logged + missing));
    }

    private CompactTableViewFactory.Cell<TriagedMatch> verdictCell() {
        FontIcon icon = new FontIcon();
        Label label = BasicWidgetFactory.styled(new Label("", icon), "verdict-cell");
        return new CompactTableViewFactory.Cell<>(label, match -> {
            icon.setIconCode(TriageSummaryPanel.icon(match.status()));
            label.setText(match.status().title());
            BasicWidgetFactory.setState(label, TriageStatus.class, match.status());
        });
    }

    private static Node chip(TriageMatchFilter filter) {
        Button chip = BasicWidgetFactory.styled(
                ButtonFactory.button("", Feather.X, () -> filter.facet().set(TriageMatchFilter.ALL)), "slim", "chip");
        chip.setId("facet");
        chip.setMaxWidth(260);
        chip.setContentDisplay(ContentDisplay.RIGHT);
        filter.facet().subscribe(facet -> {
            chip.setText(Terminal.printable(facet.label()));
            BasicWidgetFactory.show(chip, !filter.isOn(TriageMatchFilter.ALL));
        });
        return chip;
    }

    private static Node search(TriageMatchFilter filter) {
        CustomTextField field = ButtonFactory.search("matches-filter", "Filter");
        field.setFocusTraversable(true);
        filter.words().bind(field.textProperty());
        return BasicWidgetFactory.rigid(field);
    }

    private List<List<String>> rows() {
        return Stream.concat(Stream.of(HEADING), table.getItems().stream().map(TriageMatchTable::cells))
                .toList();
    }

    private static List<String> cells(TriagedMatch match) {
        return List.of(
                match.status().key(),
                match.name(),
                match.path().toString(),
                frame(match),
                match.signature().orElse(""),
                Objects.toString(match.outcome().build(), ""),
                Objects.toString(match.outcome().platform(), ""),
                String.join(", ", match.outcome().peers()),
                String.join(", ", match.missing()),
                match.summary());
    }

    private static String frame(TriagedMatch match) {
        return match.frame().isPresent() ? Long.toString(match.frame().getAsLong()) : "";
    }
}
