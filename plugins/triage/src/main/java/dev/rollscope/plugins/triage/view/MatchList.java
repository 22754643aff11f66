package dev.rollscope.plugins.triage.view;

import dev.rollscope.analysis.text.Words;
import dev.rollscope.api.Terminal;
import dev.rollscope.plugins.triage.Status;
import dev.rollscope.plugins.triage.Triage;
import dev.rollscope.plugins.triage.Triaged;
import dev.rollscope.ui.state.Background;
import dev.rollscope.ui.widget.Card;
import dev.rollscope.ui.widget.Controls;
import dev.rollscope.ui.widget.Grid;
import dev.rollscope.ui.widget.Nodes;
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
final class MatchList {
    private static final List<String> HEADING = List.of(
            "verdict", "match", "path", "frame", "signature", "build", "platform", "peers", "missing", "summary");

    private final TableView<Triaged> table;
    private final Card card;

    MatchList(Triage triage, Filter filter, Consumer<Triaged> open, Background background) {
        table = Tables.selectable("matches", "No match fits the filter.", open);
        addColumns();
        List<Triaged> worstFirst = triage.matches().stream()
                .sorted(Comparator.comparing(Triaged::status))
                .toList();
        Label count = Nodes.rigid(Nodes.label("", "muted"));
        count.setId("matches-count");
        Runnable refresh = () -> {
            table.getItems()
                    .setAll(worstFirst.stream()
                            .filter(filter.test(MatchList::cells))
                            .toList());
            table.sort();
            table.getSelectionModel().selectFirst();
            table.scrollTo(0);
            count.setText(Words.number(table.getItems().size()) + " of " + Words.number(worstFirst.size()));
        };
        filter.facet().subscribe(_ -> refresh.run());
        filter.words().subscribe(refresh);
        card = new Card(
                "matches-card",
                "Matches",
                table,
                count,
                chip(filter),
                search(filter),
                Tables.exports("matches", background, this::rows));
    }

    Node card() {
        return card;
    }

    ObservableValue<Optional<Triaged>> selected() {
        return table.getSelectionModel()
                .selectedItemProperty()
                .map(Optional::of)
                .orElse(Optional.empty());
    }

    private void addColumns() {
        add(Grid.column("Verdict", 104, 104, MatchList::verdictCell), Comparator.comparing(Triaged::status));
        addText("Match", 130, Triaged::name);
        add(
                Tables.text("Frame", 56, 56, MatchList::frame, "code"),
                Comparator.comparingLong(match -> match.frame().orElse(Long.MAX_VALUE)));
        addText(
                "Signature or reason",
                350,
                match -> match.signature().orElse(match.summary().replaceFirst("^Inconclusive\\. ", "")));
        addText("Build", 90, match -> Objects.toString(match.outcome().build(), ""), "muted");
        addText("Platform", 250, match -> Objects.toString(match.outcome().platform(), ""), "muted");
        add(
                Tables.text(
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

    private void addText(String title, double width, Function<Triaged, String> text, String... styles) {
        add(Tables.text(title, 56, width, text, styles), Comparator.comparing(text));
    }

    private void add(TableColumn<Triaged, Triaged> column, Comparator<Triaged> order) {
        column.setSortable(true);
        column.setComparator(order);
        table.getColumns().add(column);
    }

    private static Grid.Cell<Triaged> verdictCell() {
        FontIcon icon = new FontIcon();
        Label label = Nodes.styled(new Label("", icon), "verdict-cell");
        return new Grid.Cell<>(label, match -> {
            icon.setIconCode(Headline.icon(match.status()));
            label.setText(match.status().title());
            Nodes.mark(label, Status.class, match.status());
        });
    }

    private static Node chip(Filter filter) {
        Button chip =
                Nodes.styled(Controls.button("", Feather.X, () -> filter.facet().set(Filter.ALL)), "slim", "chip");
        chip.setId("facet");
        chip.setMaxWidth(260);
        chip.setContentDisplay(ContentDisplay.RIGHT);
        filter.facet().subscribe(facet -> {
            chip.setText(Terminal.printable(facet.label()));
            Nodes.show(chip, !filter.isOn(Filter.ALL));
        });
        return chip;
    }

    private static Node search(Filter filter) {
        CustomTextField field = Controls.search("matches-filter", "Filter");
        field.setFocusTraversable(true);
        filter.words().bind(field.textProperty());
        return Nodes.rigid(field);
    }

    private List<List<String>> rows() {
        return Stream.concat(Stream.of(HEADING), table.getItems().stream().map(MatchList::cells))
                .toList();
    }

    private static List<String> cells(Triaged match) {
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

    private static String frame(Triaged match) {
        return match.frame().isPresent() ? Long.toString(match.frame().getAsLong()) : "";
    }
}
