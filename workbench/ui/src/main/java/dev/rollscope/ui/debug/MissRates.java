package dev.rollscope.ui.debug;

import dev.rollscope.analysis.peer.Predictions;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.ui.state.Document;
import dev.rollscope.ui.theme.Theme;
import dev.rollscope.ui.widget.Export;
import dev.rollscope.ui.widget.Grid;
import dev.rollscope.ui.widget.Meter;
import dev.rollscope.ui.widget.Nodes;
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
final class MissRates {
    /** A player's misses, or those in one field of the input, out of that player's guesses. */
    private record Rate(String label, OptionalInt home, boolean field, int misses, int guesses) {}

    private final ListView<Rate> list = Grid.list("miss-rates", MissRates::cell, (_, _) -> {});

    MissRates() {
        Export.offerCopy(
                list,
                () -> list.getItems().stream()
                        .map(rate ->
                                List.of(rate.label, Integer.toString(rate.misses), Integer.toString(rate.guesses))));
    }

    Node node() {
        return list;
    }

    void show(Document document, List<Predictions.Player> players, String whenNone) {
        List<Rate> rates = new ArrayList<>();
        for (Predictions.Player player : players) {
            OptionalInt home = document.homeOf(player.id());
            rates.add(new Rate(
                    document.match().playerName(player.id()),
                    home,
                    false,
                    player.misses().size(),
                    player.guesses()));
            player.missesByField().entrySet().stream()
                    .filter(field -> !field.getKey().isEmpty())
                    .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                    .forEach(field ->
                            rates.add(new Rate(field.getKey(), home, true, field.getValue(), player.guesses())));
        }
        list.getItems().setAll(rates);
        list.setPlaceholder(Grid.placeholder(whenNone));
    }

    private static Grid.Cell<Rate> cell() {
        Label name = Nodes.label("");
        Meter bar = Nodes.rigid(new Meter(40));
        Label figure = Nodes.rigid(Nodes.label("", "muted", "small"));
        HBox line = Nodes.row(6, name, Nodes.spacer(), figure, bar);
        return new Grid.Cell<>(line, rate -> {
            line.setPadding(new Insets(0, 0, 0, rate.field ? 12 : 0));
            name.setText(rate.label);
            name.setTextOverrun(rate.field ? OverrunStyle.LEADING_ELLIPSIS : OverrunStyle.ELLIPSIS);
            name.getStyleClass().setAll("label", rate.field ? "code" : "strong");
            bar.show((double) rate.misses / rate.guesses, Theme.peerColor(rate.home));
            figure.setText(Words.percent(rate.misses, rate.guesses) + " · " + Words.number(rate.misses) + "/"
                    + Words.number(rate.guesses));
        });
    }
}
