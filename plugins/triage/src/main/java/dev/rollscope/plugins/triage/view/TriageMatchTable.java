package dev.rollscope.plugins.triage.view;

import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.api.Terminal;
import dev.rollscope.plugins.triage.TriageResult;
import dev.rollscope.plugins.triage.TriageStatus;
import dev.rollscope.plugins.triage.TriagedMatch;
import dev.rollscope.ui.state.Background;
import dev.rollscope.ui.widget.ButtonFactory;
import dev.rollscope.ui.widget.DenseTable;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.UiFactory;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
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

/** Every match that the filter admits, worst first until a heading is clicked. */
final class TriageMatchTable {
    private static final List<String> HEADING = List.of(
            "verdict", "match", "path", "frame", "signature", "build", "platform", "peers", "missing", "summary");

    private final TableView<TriagedMatch> table;
    private final PanelCard card;

    TriageMatchTable(
            TriageResult triage, TriageMatchFilter filter, Consumer<TriagedMatch> open, Background background) {
        table = TriageTableFactory.selectable("matches", "No match fits the filter.", open);
        addColumns();
        List<TriagedMatch> worstFirst = triage.matches().stream()
                .sorted(Comparator.comparing(TriagedMatch::status))
                .toList();
        Label count = UiFactory.rigid(UiFactory.label("", "muted"));
        count.setId("matches-count");
        Runnable refresh = () -> {
            table.getItems()
                    .setAll(worstFirst.stream()
                            .filter(filter.test(TriageMatchTable::cells))
                            .toList());
            table.sort();
            table.getSelectionModel().selectFirst();
            table.scrollTo(0);
            count.setText(
                    NumberFormatter.whole(table.getItems().size()) + " of " + NumberFormatter.whole(worstFirst.size()));
        };
        filter.facet().subscribe(_ -> refresh.run());
        filter.words().subscribe(refresh);
        card = new PanelCard(
                "matches-card",
                "Matches",
                table,
                count,
                chip(filter),
                search(filter),
                TriageTableFactory.exports("matches", background, this::rows));
    }

    Node card() {
        return card;
    }

    ObservableValue<Optional<TriagedMatch>> selected() {
        return table.getSelectionModel()
                .selectedItemProperty()
                .map(Optional::of)
                .orElse(Optional.empty());
    }

    private void addColumns() {
        add(
                DenseTable.column("Verdict", 104, 104, TriageMatchTable::verdictCell),
                Comparator.comparing(TriagedMatch::status));
        addText("Match", 130, TriagedMatch::name);
        add(
                TriageTableFactory.text("Frame", 56, 56, TriageMatchTable::frame, "code"),
                Comparator.comparingLong(match -> match.frame().orElse(Long.MAX_VALUE)));
        addText(
                "Signature or reason",
                350,
                match -> match.signature().orElse(match.summary().replaceFirst("^Inconclusive\\. ", "")));
        addText("Build", 90, match -> Objects.toString(match.outcome().build(), ""), "muted");
        addText("Platform", 250, match -> Objects.toString(match.outcome().platform(), ""), "muted");
        add(
                TriageTableFactory.text(
                        "Peers",
                        56,
                        70,
                        match -> match.outcome().peers().size()
                                + (match.missing().isEmpty()
                                        ? ""
                                        : ", lacks " + match.missing().size()),
                        "muted"),
                Comparator.comparingInt(match -> match.outcome().peers().size()));
    }

    private void addText(String title, double width, Function<TriagedMatch, String> text, String... styles) {
        add(TriageTableFactory.text(title, 56, width, text, styles), Comparator.comparing(text));
    }

    private void add(TableColumn<TriagedMatch, TriagedMatch> column, Comparator<TriagedMatch> order) {
        column.setSortable(true);
        column.setComparator(order);
        table.getColumns().add(column);
    }

    private static DenseTable.Cell<TriagedMatch> verdictCell() {
        FontIcon icon = new FontIcon();
        Label label = UiFactory.styled(new Label("", icon), "verdict-cell");
        return new DenseTable.Cell<>(label, match -> {
            icon.setIconCode(TriageBanner.icon(match.status()));
            label.setText(match.status().title());
            UiFactory.setState(label, TriageStatus.class, match.status());
        });
    }

    private static Node chip(TriageMatchFilter filter) {
        Button chip = UiFactory.styled(
                ButtonFactory.button("", Feather.X, () -> filter.facet().set(TriageMatchFilter.ALL)), "slim", "chip");
        chip.setId("facet");
        chip.setMaxWidth(260);
        chip.setContentDisplay(ContentDisplay.RIGHT);
        filter.facet().subscribe(facet -> {
            chip.setText(Terminal.printable(facet.label()));
            UiFactory.show(chip, !filter.isOn(TriageMatchFilter.ALL));
        });
        return chip;
    }

    private static Node search(TriageMatchFilter filter) {
        CustomTextField field = ButtonFactory.search("matches-filter", "Filter");
        field.setFocusTraversable(true);
        filter.words().bind(field.textProperty());
        return UiFactory.rigid(field);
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
