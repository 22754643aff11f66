package dev.rollscope.ui.debug;

import dev.rollscope.analysis.peer.Guess;
import dev.rollscope.analysis.peer.Predictions;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Recording;
import dev.rollscope.ui.View;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.Latest;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.state.Navigation;
import dev.rollscope.ui.theme.Theme;
import dev.rollscope.ui.widget.Card;
import dev.rollscope.ui.widget.Export;
import dev.rollscope.ui.widget.Grid;
import dev.rollscope.ui.widget.LiveTable;
import dev.rollscope.ui.widget.Nodes;
import dev.rollscope.ui.widget.ValueText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Circle;
import org.jspecify.annotations.Nullable;

/** What the cursor's peer guessed around the cursor, and how often it guessed wrong over the match. */
final class PredictionPanel {
    private static final List<String> HEADINGS =
            List.of("frame", "player", "result", "guess", "real", "late", "rollback depth");

    private enum Tab {
        FRAMES,
        RATES
    }

    /** A player's misses, or those in one field of the input, out of that player's guesses. */
    private record Rate(String label, OptionalInt home, boolean field, int misses, int guesses) {}

    private final MatchState state;
    private final LiveTable<GuessRow> table;
    private final ListView<Rate> rates;
    private final Label summary = Nodes.label("", "muted", "small");
    private final Latest<List<GuessRow>> rows;
    private final Card card;

    PredictionPanel(View.Context context) {
        state = context.state();
        table = new LiveTable<>("guess-table", PredictionPanel::decorate, row -> state.goTo(row.frame()));
        table.addColumn("frame", 68, 68, PredictionPanel::frameCell).setMaxWidth(68);
        table.addColumn("guess", 40, 90, () -> Grid.Cell.text(GuessRow::guessed));
        table.addColumn("real", 40, 90, () -> Grid.Cell.text(GuessRow::real, "real-input"));
        table.addColumn("late", 52, 52, () -> Grid.Cell.text(GuessRow::late, "muted"))
                .setMaxWidth(52);
        table.addColumn("cost", 40, 40, () -> Grid.Cell.text(GuessRow::cost, "real-input"))
                .setMaxWidth(40);
        table.view().setOnScroll(event -> new Navigation(state).stepFrames((int) -Math.signum(event.getDeltaY())));
        rows = new Latest<>(state.background(), table::show);
        rates = Grid.list("miss-rates", PredictionPanel::rateCell, (_, _) -> {});
        summary.setId("miss-summary");
        ObjectProperty<Tab> tab = new SimpleObjectProperty<>(Tab.FRAMES);
        HBox tools = Nodes.row(
                6, Nodes.switcher(tab, each -> each == Tab.FRAMES ? "Frames" : "Miss rates"), Nodes.spacer(), summary);
        tools.setPadding(new Insets(6, 8, 2, 8));
        VBox body = new VBox();
        tab.subscribe(shown ->
                body.getChildren().setAll(tools, Nodes.growing(shown == Tab.FRAMES ? table.view() : rates)));
        card = new Card("prediction", "Prediction", body, PeerMenu.create(state, "prediction-peer", "as seen by "));
        state.cursor()
                .map(Cursor::tracks)
                .subscribe(_ -> showPeer(state.cursor().get()));
        state.cursor().subscribe(_ -> refresh());
        table.view().heightProperty().subscribe(this::refresh);
        Nodes.onMenu(
                table.view(),
                () -> List.of(Nodes.item(
                        "Copy the table",
                        () -> Export.copyTable(Stream.concat(
                                Stream.of(HEADINGS), table.rows().stream().map(GuessRow::cells))))));
        Nodes.onMenu(
                rates,
                () -> List.of(Nodes.item(
                        "Copy the table",
                        () -> Export.copyTable(rates.getItems().stream()
                                .map(rate -> List.of(
                                        rate.label, Integer.toString(rate.misses), Integer.toString(rate.guesses)))))));
    }

    Card card() {
        return card;
    }

    private void refresh() {
        Cursor cursor = state.cursor().get();
        int fitting = (int) (table.view().getHeight() / Grid.ROW_HEIGHT - 1.15);
        rows.submit(() -> GuessRow.around(cursor, fitting));
    }

    private void showPeer(Cursor cursor) {
        Predictions predictions = cursor.tracks().predictions();
        Recording recording = cursor.peer().recording();
        String why = predictions
                .lacking()
                .map(feature -> "This log does not tell what was guessed. "
                        + recording.format().adviceFor(feature))
                .orElse(cursor.peer().name() + " never had to guess an input.");
        table.view().setPlaceholder(Grid.placeholder(why));
        rates.setPlaceholder(Grid.placeholder(why));
        List<Rate> all = new ArrayList<>();
        for (Predictions.Player player :
                predictions.lacking().isEmpty() ? predictions.players() : List.<Predictions.Player>of()) {
            OptionalInt home = cursor.document().homeOf(player.id());
            all.add(new Rate(
                    cursor.document().match().playerName(player.id()),
                    home,
                    false,
                    player.misses().size(),
                    player.guesses()));
            player.missesByField().entrySet().stream()
                    .filter(field -> !field.getKey().isEmpty())
                    .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                    .forEach(
                            field -> all.add(new Rate(field.getKey(), home, true, field.getValue(), player.guesses())));
        }
        rates.getItems().setAll(all);
        int guesses =
                all.stream().filter(rate -> !rate.field).mapToInt(Rate::guesses).sum();
        int misses =
                all.stream().filter(rate -> !rate.field).mapToInt(Rate::misses).sum();
        summary.setText(
                guesses == 0
                        ? ""
                        : Words.percent(misses, guesses) + " wrong"
                                + (recording.infers(Feature.GUESSES) ? ", inferred" : ""));
    }

    private static void decorate(Control row, @Nullable GuessRow item) {
        Nodes.mark(row, Tone.class, item != null && item.current() ? Tone.CURRENT : null);
        Nodes.mark(row, Guess.Result.class, item == null ? null : item.guess().result());
        if (item != null) {
            Tooltip tooltip = Objects.requireNonNullElseGet(row.getTooltip(), Tooltip::new);
            tooltip.setText(
                    item.player() + "\nused: " + ValueText.of(item.guess().used()) + "\nreal: "
                            + ValueText.of(item.guess().real())
                            + item.guess()
                                    .cost()
                                    .map(rollback -> "\nit cost a rollback over " + Words.frames(rollback.frames()))
                                    .orElse(""));
            row.setTooltip(tooltip);
        }
    }

    private static Grid.Cell<GuessRow> frameCell() {
        Circle dot = new Circle(3);
        Label number = Nodes.label("", "code");
        number.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        return new Grid.Cell<>(Nodes.row(5, dot, number), row -> {
            dot.setStyle("-fx-fill: " + color(row.home()));
            number.setText(Long.toString(row.frame()));
        });
    }

    private static String color(OptionalInt home) {
        return home.isPresent() ? Theme.peerColor(home.getAsInt()) : "-rs-muted";
    }

    private static Grid.Cell<Rate> rateCell() {
        Label name = Nodes.label("");
        name.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        ProgressBar bar = Nodes.rigid(new ProgressBar());
        bar.setPrefWidth(54);
        Label figure = Nodes.rigid(Nodes.label("", "muted", "small"));
        figure.setPrefWidth(108);
        figure.setAlignment(Pos.CENTER_RIGHT);
        HBox line = Nodes.row(6, name, Nodes.spacer(), bar, figure);
        return new Grid.Cell<>(line, rate -> {
            line.setPadding(new Insets(0, 0, 0, rate.field ? 12 : 0));
            name.setText(rate.label);
            name.getStyleClass().setAll("label", rate.field ? "code" : "strong");
            bar.setProgress((double) rate.misses / rate.guesses);
            bar.setStyle("-color-progress-bar-fill: " + color(rate.home));
            figure.setText(Words.percent(rate.misses, rate.guesses) + " · " + Words.number(rate.misses) + "/"
                    + Words.number(rate.guesses));
        });
    }
}
