package dev.rollscope.ui.debug.panels;

import dev.rollscope.analysis.prediction.PeerPredictions;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.ui.state.MatchDocument;
import dev.rollscope.ui.theme.ColorTheme;
import dev.rollscope.ui.widget.DenseTable;
import dev.rollscope.ui.widget.PercentBar;
import dev.rollscope.ui.widget.UiExporter;
import dev.rollscope.ui.widget.UiFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.OverrunStyle;
import javafx.scene.layout.HBox;

/** How often a peer guessed wrong over the match, by player and by field of the input. */
final class MissRateList {
    /** A player's misses, or those in one field of the input, out of that player's guesses. */
    private record Rate(String label, OptionalInt home, boolean field, int misses, int guesses) {}

    private final ListView<Rate> list = DenseTable.list("miss-rates", MissRateList::cell, (_, _) -> {});

    MissRateList() {
        UiExporter.offerCopy(
                list,
                () -> list.getItems().stream()
                        .map(rate ->
                                List.of(rate.label, Integer.toString(rate.misses), Integer.toString(rate.guesses))));
    }

    Node node() {
        return list;
    }

    void show(MatchDocument document, List<PeerPredictions.Player> players, String whenNone) {
        List<Rate> rates = new ArrayList<>();
        for (PeerPredictions.Player player : players) {
            OptionalInt home = document.peerIndexOf(player.id());
            rates.add(new Rate(
                    document.match().playerName(player.id()),
                    home,
                    false,
                    player.misses().size(),
                    player.predicted()));
            player.missesByField().entrySet().stream()
                    .filter(field -> !field.getKey().isEmpty())
                    .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                    .forEach(field ->
                            rates.add(new Rate(field.getKey(), home, true, field.getValue(), player.predicted())));
        }
        list.getItems().setAll(rates);
        list.setPlaceholder(DenseTable.placeholder(whenNone));
    }

    private static DenseTable.Cell<Rate> cell() {
        Label name = UiFactory.label("");
        PercentBar bar = UiFactory.rigid(new PercentBar(40));
        Label figure = UiFactory.rigid(UiFactory.label("", "muted", "small"));
        HBox line = UiFactory.row(6, name, UiFactory.spacer(), figure, bar);
        return new DenseTable.Cell<>(line, rate -> {
            line.setPadding(new Insets(0, 0, 0, rate.field ? 12 : 0));
            name.setText(rate.label);
            name.setTextOverrun(rate.field ? OverrunStyle.LEADING_ELLIPSIS : OverrunStyle.ELLIPSIS);
            name.getStyleClass().setAll("label", rate.field ? "code" : "strong");
            bar.show((double) rate.misses / rate.guesses, ColorTheme.peerColor(rate.home));
            figure.setText(NumberFormatter.percent(rate.misses, rate.guesses) + " · "
                    + NumberFormatter.whole(rate.misses) + "/" + NumberFormatter.whole(rate.guesses));
        });
    }
}
