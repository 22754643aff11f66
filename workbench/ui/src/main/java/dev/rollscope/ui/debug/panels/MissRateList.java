package dev.rollscope.ui.debug.panels;

import dev.rollscope.analysis.prediction.PeerPredictions;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.ui.state.MatchDocument;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.widget.DenseTable;
import dev.rollscope.ui.widget.PercentBar;
import dev.rollscope.ui.widget.UiExporter;
import dev.rollscope.ui.widget.UiFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import javafx.geometry.Insets;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.OverrunStyle;
import javafx.scene.layout.HBox;

/** A peer's miss rate over the match, for each player and for each field of that player's input. */
final class MissRateList {
    private MissRateList() {}

    record Rate(String label, OptionalInt peerIndex, boolean isField, int misses, int predictions) {}

    static ListView<Rate> create() {
        ListView<Rate> list = DenseTable.list("miss-rates", MissRateList::cell, (_, _) -> {});
        Function<Rate, List<String>> cells = rate -> List.of(rate.label, "" + rate.misses, "" + rate.predictions);
        UiExporter.offerCopy(list, () -> list.getItems().stream().map(cells));
        return list;
    }

    static List<Rate> rates(MatchDocument document, List<PeerPredictions.Player> players) {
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

    private static DenseTable.Cell<Rate> cell() {
        Label name = UiFactory.label("");
        PercentBar bar = UiFactory.rigid(new PercentBar(40));
        Label figure = UiFactory.rigid(UiFactory.label("", "muted", "small"));
        HBox line = UiFactory.row(6, name, UiFactory.spacer(), figure, bar);
        return new DenseTable.Cell<>(line, rate -> {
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
