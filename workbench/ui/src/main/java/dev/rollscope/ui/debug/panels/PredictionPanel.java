package dev.rollscope.ui.debug.panels;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.prediction.InputPrediction;
import dev.rollscope.analysis.prediction.PeerPredictions;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Recording;
import dev.rollscope.ui.View;
import dev.rollscope.ui.debug.DebugPanel;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.CursorNavigator;
import dev.rollscope.ui.state.LatestTaskRunner;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.theme.ColorTheme;
import dev.rollscope.ui.widget.DenseTable;
import dev.rollscope.ui.widget.LiveTable;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.PeerPickerMenu;
import dev.rollscope.ui.widget.UiExporter;
import dev.rollscope.ui.widget.UiFactory;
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
public final class PredictionPanel {
    private static final List<String> HEADINGS =
            List.of("frame", "player", "result", "guess", "real", "late", "rollback depth");

    private static final double ROOM_FOR_ALL = 280;

    private enum Tab {
        FRAMES,
        RATES
    }

    private final MatchState state;
    private final LiveTable<PredictionTableRow> table;
    private final TableColumn<?, ?> players;
    private final MissRateList rates = new MissRateList();
    private final Label summary = UiFactory.label("", "muted", "small");
    private final LatestTaskRunner<List<PredictionTableRow>> rows;
    private final PanelCard card;

    private PredictionPanel(View.Context context) {
        state = context.state();
        table = new LiveTable<>("guess-table", PredictionPanel::decorate, row -> state.goTo(row.frame()));
        table.addColumn("frame", 48, 48, PredictionPanel::frameCell).setMaxWidth(48);
        players = table.addColumn("player", 58, 58, PredictionPanel::playerCell);
        players.setMaxWidth(110);
        table.addColumn("guess → real", 40, 160, () -> DenseTable.Cell.text(PredictionTableRow::words, "real-input"));
        TableColumn<?, ?> late =
                table.addColumn("late", 52, 52, () -> DenseTable.Cell.text(PredictionTableRow::late, "muted"));
        late.setMaxWidth(52);
        late.visibleProperty().bind(table.view().widthProperty().greaterThan(ROOM_FOR_ALL));
        table.addColumn("cost", 36, 36, () -> DenseTable.Cell.text(PredictionTableRow::cost, "real-input"))
                .setMaxWidth(36);
        table.setRowTooltip(PredictionTableRow::describe);
        table.view().setOnScroll(event -> new CursorNavigator(state).stepFrames((int) -Math.signum(event.getDeltaY())));
        rows = new LatestTaskRunner<>(state.background(), table::show);

        summary.setId("miss-summary");
        ObjectProperty<Tab> tab = new SimpleObjectProperty<>(Tab.FRAMES);
        HBox tools = UiFactory.row(
                6,
                UiFactory.switcher(tab, each -> each == Tab.FRAMES ? "Frames" : "Miss rates"),
                UiFactory.spacer(),
                summary);
        tools.setPadding(new Insets(6, 8, 2, 8));
        VBox body = new VBox();
        tab.subscribe(shown ->
                body.getChildren().setAll(tools, UiFactory.growing(shown == Tab.FRAMES ? table.view() : rates.node())));
        card = new PanelCard(
                "prediction", "Prediction", body, PeerPickerMenu.create(state, "prediction-peer", "as seen by "));
        state.cursor()
                .map(Cursor::tracks)
                .subscribe(_ -> showPeer(state.cursor().get()));
        state.cursor().subscribe(_ -> refresh());
        table.view().heightProperty().subscribe(this::refresh);
        UiExporter.offerCopy(
                table.view(),
                () -> UiExporter.withHeader(HEADINGS, table.rows().stream().map(PredictionTableRow::cells)));
    }

    /** Adds the panel to Debug. */
    public static final class Provider implements DebugPanel {

        @Override
        public Placement placement() {
            return new Placement(Row.LOWER, 30, 23.5);
        }

        @Override
        public boolean appliesTo(Match match) {
            return RingBufferPanel.usesRollback(match);
        }

        @Override
        public PanelCard create(View.Context context) {
            return new PredictionPanel(context).card;
        }
    }

    private void refresh() {
        Cursor cursor = state.cursor().get();
        int fitting = (int) (table.view().getHeight() / DenseTable.ROW_HEIGHT - 1.15);
        rows.submit(() -> PredictionTableRow.around(cursor, fitting));
    }

    private void showPeer(Cursor cursor) {
        PeerPredictions predictions = cursor.tracks().predictions();
        Recording recording = cursor.peer().recording();
        String why = predictions
                .missingFeature()
                .map(feature -> "This log does not tell what was guessed. "
                        + recording.format().adviceFor(feature))
                .orElse(cursor.peer().name() + " never had to guess an input.");
        table.view().setPlaceholder(DenseTable.placeholder(why));
        List<PeerPredictions.Player> guessed =
                predictions.missingFeature().isEmpty() ? predictions.players() : List.of();
        rates.show(cursor.document(), guessed, why);
        players.setVisible(guessed.size() > 1);
        int guesses =
                guessed.stream().mapToInt(PeerPredictions.Player::predicted).sum();
        int misses = guessed.stream().mapToInt(player -> player.misses().size()).sum();
        summary.setText(
                guesses == 0
                        ? ""
                        : NumberFormatter.percent(misses, guesses) + " wrong"
                                + (recording.infers(Feature.GUESSES) ? ", inferred" : ""));
    }

    private static void decorate(Control row, @Nullable PredictionTableRow item) {
        UiFactory.setState(row, RowHighlight.class, item != null && item.current() ? RowHighlight.CURRENT : null);
        UiFactory.setState(
                row,
                InputPrediction.Result.class,
                item == null ? null : item.guess().result());
    }

    private static DenseTable.Cell<PredictionTableRow> frameCell() {
        Label number = UiFactory.label("", "code");
        number.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        return new DenseTable.Cell<>(number, row -> number.setText(Long.toString(row.frame())));
    }

    private static DenseTable.Cell<PredictionTableRow> playerCell() {
        Circle dot = new Circle(3);
        Label name = UiFactory.label("");
        return new DenseTable.Cell<>(UiFactory.row(4, dot, name), row -> {
            dot.setStyle("-fx-fill: " + ColorTheme.peerColor(row.peerIndex()));
            name.setText(row.player());
        });
    }
}
