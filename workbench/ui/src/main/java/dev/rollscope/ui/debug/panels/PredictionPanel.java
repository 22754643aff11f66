package dev.rollscope.ui.debug.panels;

import static dev.rollscope.ui.widget.BasicWidgetFactory.growing;
import static dev.rollscope.ui.widget.ScreenContentExporter.offerCopy;
import static dev.rollscope.ui.widget.ScreenContentExporter.withHeader;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.prediction.InputPredictionOutcome;
import dev.rollscope.analysis.prediction.PeerPredictions;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Recording;
import dev.rollscope.ui.View;
import dev.rollscope.ui.debug.DebugPanelPlugin;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.CursorNavigator;
import dev.rollscope.ui.state.LatestTaskRunner;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.state.MatchTimelineData;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.CompactTableViewFactory;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.PercentBar;
import dev.rollscope.ui.widget.UpdatingTableView;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.css.PseudoClass;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.TableColumn;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Circle;
import org.jspecify.annotations.Nullable;

/** The inputs that the cursor's peer predicted around the cursor, and its miss rates over the match. */
public final class PredictionPanel {
    private static final List<String> HEADINGS =
            List.of("frame", "player", "result", "predicted", "real", "late by", "rollback depth");

    private static final double WIDTH_FOR_ALL_COLUMNS = 330;

    private enum Tab {
        FRAMES,
        MISS_RATES
    }

    private final MatchState state;
    private final UpdatingTableView<PredictionTableRow> table;
    private final TableColumn<?, ?> players;
    private final ListView<Rate> rates = missRateList();
    private final Label summary = BasicWidgetFactory.label("", "muted", "small");
    private final LatestTaskRunner<List<PredictionTableRow>> rows;
    private final PanelCard card;

    private PredictionPanel(View.Context context) {
        state = context.state();
        table = new UpdatingTableView<>("prediction-table", PredictionPanel::decorate, row -> state.goTo(row.frame()));
        table.addColumn("frame", 48, 48, PredictionPanel::frameCell).setMaxWidth(48);
        players = table.addColumn("player", 58, 58, PredictionPanel::playerCell);
        players.setMaxWidth(110);
        addText("predicted → real", 40, 160, PredictionTableRow::words, "real-input");
        TableColumn<?, ?> late = addText("late by", 60, 60, PredictionTableRow::late, "muted");
        late.setMaxWidth(60);
        late.visibleProperty().bind(table.view().widthProperty().greaterThan(WIDTH_FOR_ALL_COLUMNS));
        addText("depth", 44, 44, PredictionTableRow::depth, "real-input").setMaxWidth(44);
        table.setRowTooltip(PredictionTableRow::describe);
        table.view().setOnScroll(event -> new CursorNavigator(state).stepFrames((int) -Math.signum(event.getDeltaY())));
        rows = new LatestTaskRunner<>(state.background(), table::show);

        summary.setId("miss-summary");
        ObjectProperty<Tab> tab = new SimpleObjectProperty<>(Tab.FRAMES);
        HBox tools = BasicWidgetFactory.row(6, BasicWidgetFactory.switcher(tab), BasicWidgetFactory.spacer(), summary);
        tools.setPadding(new Insets(6, 8, 2, 8));
        VBox body = new VBox();
        tab.subscribe(shown -> body.getChildren().setAll(tools, growing(shown == Tab.FRAMES ? table.view() : rates)));
        Node peer = BasicWidgetFactory.peerPicker(state, "prediction-peer", "as seen by ");
        card = new PanelCard("prediction", "Prediction", body, peer);
        state.cursor().map(Cursor::tracks).subscribe(_ -> showPeer());
        state.cursor().subscribe(_ -> refresh());
        table.view().heightProperty().subscribe(this::refresh);
        offerCopy(table.view(), () -> withHeader(HEADINGS, table.rows().stream().map(PredictionTableRow::cells)));
    }

    /** Adds the panel to Debug. */
    public static final class Provider implements DebugPanelPlugin {

        @Override
        public Placement placement() {
            return new Placement(Row.LOWER, 30, 23.5);
        }

        @Override
        public boolean appliesTo(Match match) {
            return SnapshotAndInputRingPanel.usesRollback(match);
        }

        @Override
        public PanelCard create(View.Context context) {
            return new PredictionPanel(context).card;
        }
    }

    private TableColumn<?, ?> addText(
            String title, double least, double preferred, Function<PredictionTableRow, String> text, String style) {
        return table.addColumn(title, least, preferred, () -> CompactTableViewFactory.Cell.text(text, style));
    }

    private void refresh() {
        Cursor cursor = state.cursor().get();
        int fitting = (int) (table.view().getHeight() / CompactTableViewFactory.ROW_HEIGHT - 1.15);
        rows.submit(() -> PredictionTableRow.around(cursor, fitting));
    }

    private void showPeer() {
        Cursor cursor = state.cursor().get();
        PeerPredictions predictions = cursor.tracks().predictions();
        Recording recording = cursor.peer().recording();
        Optional<String> advice = predictions.missingFeature().map(recording.format()::adviceFor);
        String why = advice.isPresent()
                ? "This log does not say which inputs were predicted. " + advice.get()
                : cursor.peer().name() + " never had to predict an input.";
        table.view().setPlaceholder(CompactTableViewFactory.placeholder(why));
        rates.setPlaceholder(CompactTableViewFactory.placeholder(why));
        List<PeerPredictions.Player> remote = advice.isEmpty() ? predictions.players() : List.of();
        rates.getItems().setAll(missRates(cursor.document(), remote));
        players.setVisible(remote.size() > 1);
        int predicted =
                remote.stream().mapToInt(PeerPredictions.Player::predicted).sum();
        int misses = remote.stream().mapToInt(player -> player.misses().size()).sum();
        String inferred = recording.infers(Feature.GUESSES) ? " (inferred)" : "";
        summary.setText(predicted == 0 ? "" : "miss rate " + NumberFormatter.percent(misses, predicted) + inferred);
    }

    private static void decorate(Control row, @Nullable PredictionTableRow item) {
        row.pseudoClassStateChanged(PseudoClass.getPseudoClass("current"), item != null && item.current());
        var result = item == null ? null : item.prediction().result();
        BasicWidgetFactory.setState(row, InputPredictionOutcome.Result.class, result);
    }

    private static CompactTableViewFactory.Cell<PredictionTableRow> frameCell() {
        Label number = BasicWidgetFactory.label("", "code");
        number.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        return new CompactTableViewFactory.Cell<>(number, row -> number.setText(Long.toString(row.frame())));
    }

    private static CompactTableViewFactory.Cell<PredictionTableRow> playerCell() {
        Circle dot = new Circle(3);
        Label name = BasicWidgetFactory.label("");
        return new CompactTableViewFactory.Cell<>(BasicWidgetFactory.row(4, dot, name), row -> {
            dot.setStyle("-fx-fill: " + ColorPalette.peerCss(row.peerIndex()));
            name.setText(row.player());
        });
    }

    record Rate(String label, OptionalInt peerIndex, boolean isField, int misses, int predictions) {}

    /** A peer's miss rate over the match, for each player and for each field of that player's input. */
    private static ListView<Rate> missRateList() {
        ListView<Rate> list = CompactTableViewFactory.list("miss-rates", PredictionPanel::rateCell, (_, _) -> {});
        Function<Rate, List<String>> cells = rate -> List.of(rate.label, "" + rate.misses, "" + rate.predictions);
        offerCopy(list, () -> list.getItems().stream().map(cells));
        return list;
    }

    static List<Rate> missRates(MatchTimelineData document, List<PeerPredictions.Player> players) {
        List<Rate> rates = new ArrayList<>();
        for (PeerPredictions.Player player : players) {
            OptionalInt peer = document.peerIndexOf(player.id());
            String name = document.match().playerName(player.id());
            rates.add(new Rate(name, peer, false, player.misses().size(), player.predicted()));
            player.missesByField().entrySet().stream()
                    .filter(field -> !field.getKey().isEmpty())
                    .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                    .forEach(field ->
                            rates.add(new Rate(field.getKey(), peer, true, field.getValue(), player.predicted())));
        }
        return rates;
    }

    private static CompactTableViewFactory.Cell<Rate> rateCell() {
        Label name = BasicWidgetFactory.label("");
        PercentBar bar = BasicWidgetFactory.rigid(new PercentBar(40));
        Label figure = BasicWidgetFactory.rigid(BasicWidgetFactory.label("", "muted", "small"));
        HBox line = BasicWidgetFactory.row(6, name, BasicWidgetFactory.spacer(), figure, bar);
        return new CompactTableViewFactory.Cell<>(line, rate -> {
            line.setPadding(new Insets(0, 0, 0, rate.isField ? 12 : 0));
            name.setText(rate.label);
            name.setTextOverrun(rate.isField ? OverrunStyle.LEADING_ELLIPSIS : OverrunStyle.ELLIPSIS);
            name.getStyleClass().setAll("label", rate.isField ? "code" : "strong");
            bar.show((double) rate.misses / rate.predictions, ColorPalette.peerCss(rate.peerIndex));
            figure.setText(NumberFormatter.percent(rate.misses, rate.predictions) + " · "
                    + NumberFormatter.whole(rate.misses) + " of " + NumberFormatter.whole(rate.predictions));
        });
    }
}
