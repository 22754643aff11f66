package dev.rollscope.plugins.triage.view;

import dev.rollscope.analysis.text.Words;
import dev.rollscope.plugins.triage.Rate;
import dev.rollscope.plugins.triage.Status;
import dev.rollscope.plugins.triage.Triage;
import dev.rollscope.ui.widget.Nodes;
import javafx.css.PseudoClass;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** A tile for each verdict, which narrows the list to it. */
final class Totals extends HBox {
    private static final PseudoClass CURRENT = PseudoClass.getPseudoClass("current");

    Totals(Triage triage, Filter filter) {
        super(6);
        setId("triage-totals");
        setMinHeight(USE_PREF_SIZE);
        add(
                filter,
                Filter.ALL,
                "Matches",
                triage.matches().size(),
                Words.number(triage.overall().decided()) + " could be judged");
        for (Status status : Status.values()) {
            Filter.Facet facet = new Filter.Facet(status.title(), match -> match.status() == status);
            Button tile = add(filter, facet, status.title(), triage.count(status), remark(triage, status));
            tile.setId("total-" + status.key());
            Nodes.mark(tile, Status.class, triage.count(status) == 0 ? null : status);
        }
    }

    private static String remark(Triage triage, Status status) {
        Rate rate = triage.overall();
        long lacking = triage.matches().stream()
                .filter(match -> match.status() == status && !match.missing().isEmpty())
                .count();
        if (status == Status.DESYNC) {
            return rate.decided() == 0 ? "" : rate.percent() + " of those judged";
        }
        if (lacking > 0) {
            return Words.number(lacking) + (lacking == 1 ? " lacks" : " lack") + " a peer";
        }
        return status == Status.IN_SYNC || triage.count(status) == 0 ? "" : "not counted in any rate";
    }

    private Button add(Filter filter, Filter.Facet facet, String title, int count, String remark) {
        HBox figure = Nodes.row(
                10,
                Nodes.rigid(Nodes.label(Words.number(count), "figure", "strong")),
                Nodes.label(remark, "muted", "small"));
        figure.setAlignment(Pos.BASELINE_LEFT);
        Button tile = Nodes.styled(new Button("", new VBox(Nodes.label(title, "muted"), figure)), "total");
        tile.setFocusTraversable(false);
        tile.setPrefWidth(1);
        tile.setMinWidth(0);
        tile.setMaxWidth(Double.MAX_VALUE);
        tile.setOnAction(_ -> filter.facet().set(facet));
        filter.facet().subscribe(_ -> tile.pseudoClassStateChanged(CURRENT, filter.isOn(facet)));
        getChildren().add(Nodes.growing(tile));
        return tile;
    }
}
