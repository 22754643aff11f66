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
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Insets;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.TableColumn;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Circle;
import org.jspecify.annotations.Nullable;

/** What the cursor's peer guessed around the cursor, and how often it guessed wrong over the match. */
final class PredictionPanel {
    private static final List<String> HEADINGS =
            List.of("frame", "player", "result", "guess", "real", "late", "rollback depth");

    private static final double ROOM_FOR_ALL = 280;

    private enum Tab {
        FRAMES,
        RATES
    }

    private final MatchState state;
    private final LiveTable<GuessRow> table;
    private final TableColumn<?, ?> players;
    private final MissRates rates = new MissRates();
    private final Label summary = Nodes.label("", "muted", "small");
    private final Latest<List<GuessRow>> rows;
    private final Card card;

    PredictionPanel(View.Context context) {
        state = context.state();
        table = new LiveTable<>("guess-table", PredictionPanel::decorate, row -> state.goTo(row.frame()));
        table.addColumn("frame", 48, 48, PredictionPanel::frameCell).setMaxWidth(48);
        players = table.addColumn("player", 58, 58, PredictionPanel::playerCell);
        players.setMaxWidth(110);
        table.addColumn("guess → real", 40, 160, () -> Grid.Cell.text(GuessRow::words, "real-input"));
        TableColumn<?, ?> late = table.addColumn("late", 52, 52, () -> Grid.Cell.text(GuessRow::late, "muted"));
        late.setMaxWidth(52);
        late.visibleProperty().bind(table.view().widthProperty().greaterThan(ROOM_FOR_ALL));
        table.addColumn("cost", 36, 36, () -> Grid.Cell.text(GuessRow::cost, "real-input"))
                .setMaxWidth(36);
        table.explainBy(GuessRow::describe);
        table.view().setOnScroll(event -> new Navigation(state).stepFrames((int) -Math.signum(event.getDeltaY())));
        rows = new Latest<>(state.background(), table::show);

        summary.setId("miss-summary");
        ObjectProperty<Tab> tab = new SimpleObjectProperty<>(Tab.FRAMES);
        HBox tools = Nodes.row(
                6, Nodes.switcher(tab, each -> each == Tab.FRAMES ? "Frames" : "Miss rates"), Nodes.spacer(), summary);
        tools.setPadding(new Insets(6, 8, 2, 8));
        VBox body = new VBox();
        tab.subscribe(shown ->
                body.getChildren().setAll(tools, Nodes.growing(shown == Tab.FRAMES ? table.view() : rates.node())));
        card = new Card("prediction", "Prediction", body, PeerMenu.create(state, "prediction-peer", "as seen by "));
        state.cursor()
                .map(Cursor::tracks)
                .subscribe(_ -> showPeer(state.cursor().get()));
        state.cursor().subscribe(_ -> refresh());
        table.view().heightProperty().subscribe(this::refresh);
        Export.offerCopy(
                table.view(),
                () -> Export.headed(HEADINGS, table.rows().stream().map(GuessRow::cells)));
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
        List<Predictions.Player> guessed = predictions.lacking().isEmpty() ? predictions.players() : List.of();
        rates.show(cursor.document(), guessed, why);
        players.setVisible(guessed.size() > 1);
        int guesses = guessed.stream().mapToInt(Predictions.Player::guesses).sum();
        int misses = guessed.stream().mapToInt(player -> player.misses().size()).sum();
        summary.setText(
                guesses == 0
                        ? ""
                        : Words.percent(misses, guesses) + " wrong"
                                + (recording.infers(Feature.GUESSES) ? ", inferred" : ""));
    }

    private static void decorate(Control row, @Nullable GuessRow item) {
        Nodes.mark(row, Tone.class, item != null && item.current() ? Tone.CURRENT : null);
        Nodes.mark(row, Guess.Result.class, item == null ? null : item.guess().result());
    }

    private static Grid.Cell<GuessRow> frameCell() {
        Label number = Nodes.label("", "code");
        number.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        return new Grid.Cell<>(number, row -> number.setText(Long.toString(row.frame())));
    }

    private static Grid.Cell<GuessRow> playerCell() {
        Circle dot = new Circle(3);
        Label name = Nodes.label("");
        return new Grid.Cell<>(Nodes.row(4, dot, name), row -> {
            dot.setStyle("-fx-fill: " + Theme.peerColor(row.home()));
            name.setText(row.player());
        });
    }
}
