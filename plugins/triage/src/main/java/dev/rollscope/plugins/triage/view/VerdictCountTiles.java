package dev.rollscope.plugins.triage.view;

import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.plugins.triage.DesyncRate;
import dev.rollscope.plugins.triage.TriageResult;
import dev.rollscope.plugins.triage.TriageStatus;
import dev.rollscope.ui.widget.UiFactory;
import javafx.css.PseudoClass;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** A tile for each verdict, which narrows the list to it. */
final class VerdictCountTiles extends HBox {
    private static final PseudoClass CURRENT = PseudoClass.getPseudoClass("current");

    VerdictCountTiles(TriageResult triage, TriageMatchFilter filter) {
        super(6);
        setId("triage-totals");
        setMinHeight(USE_PREF_SIZE);
        add(
                filter,
                TriageMatchFilter.ALL,
                "Matches",
                triage.matches().size(),
                NumberFormatter.whole(triage.overall().decided()) + " could be judged");
        for (TriageStatus status : TriageStatus.values()) {
            TriageMatchFilter.Facet facet =
                    new TriageMatchFilter.Facet(status.title(), match -> match.status() == status);
            Button tile = add(filter, facet, status.title(), triage.count(status), remark(triage, status));
            tile.setId("total-" + status.key());
            UiFactory.setState(tile, TriageStatus.class, triage.count(status) == 0 ? null : status);
        }
    }

    private static String remark(TriageResult triage, TriageStatus status) {
        DesyncRate rate = triage.overall();
        long lacking = triage.matches().stream()
                .filter(match -> match.status() == status && !match.missing().isEmpty())
                .count();
        if (status == TriageStatus.DESYNC) {
            return rate.decided() == 0 ? "" : rate.percent() + " of those judged";
        }
        if (lacking > 0) {
            return NumberFormatter.whole(lacking) + (lacking == 1 ? " lacks" : " lack") + " a peer";
        }
        return status == TriageStatus.IN_SYNC || triage.count(status) == 0 ? "" : "not counted in any rate";
    }

    private Button add(
            TriageMatchFilter filter, TriageMatchFilter.Facet facet, String title, int count, String remark) {
        HBox figure = UiFactory.row(
                10,
                UiFactory.rigid(UiFactory.label(NumberFormatter.whole(count), "figure", "strong")),
                UiFactory.label(remark, "muted", "small"));
        figure.setAlignment(Pos.BASELINE_LEFT);
        Button tile = UiFactory.styled(new Button("", new VBox(UiFactory.label(title, "muted"), figure)), "total");
        tile.setFocusTraversable(false);
        tile.setPrefWidth(1);
        tile.setMinWidth(0);
        tile.setMaxWidth(Double.MAX_VALUE);
        tile.setOnAction(_ -> filter.facet().set(facet));
        filter.facet().subscribe(_ -> tile.pseudoClassStateChanged(CURRENT, filter.isOn(facet)));
        getChildren().add(UiFactory.growing(tile));
        return tile;
    }
}
