package dev.rollscope.plugins.triage.view;

import static dev.rollscope.analysis.text.NumberFormatter.whole;
import static dev.rollscope.ui.widget.ButtonFactory.button;

import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.plugins.triage.DesyncRate;
import dev.rollscope.plugins.triage.TriageResult;
import dev.rollscope.plugins.triage.TriageStatus;
import dev.rollscope.plugins.triage.view.TriageMatchFilter.Facet;
import dev.rollscope.session.settings.IgnoreRules;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.HeadlineBanner;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The result for the whole folder: a banner, and a tile for each verdict that narrows the list of matches to it. */
final class TriageSummaryPanel {
    private static final PseudoClass CURRENT = PseudoClass.getPseudoClass("current");

    private TriageSummaryPanel() {}

    static HeadlineBanner banner(TriageResult triage, ObservableValue<IgnoreRules> ignored) {
        HeadlineBanner banner = new HeadlineBanner("verdict");
        HeadlineBanner.Status color = switch (triage.status()) {
            case DESYNC -> HeadlineBanner.Status.BAD;
            case UNREADABLE, INCONCLUSIVE -> HeadlineBanner.Status.WARNING;
            case IN_SYNC -> HeadlineBanner.Status.GOOD;
        };
        ignored.when(banner.sceneProperty().isNotNull())
                .subscribe(
                        rules -> banner.show(color, icon(triage.status()), triage.headline(), detail(triage, rules)));
        return banner;
    }

    static Feather icon(TriageStatus status) {
        return switch (status) {
            case DESYNC -> Feather.X_CIRCLE;
            case UNREADABLE -> Feather.ALERT_TRIANGLE;
            case INCONCLUSIVE -> Feather.HELP_CIRCLE;
            case IN_SYNC -> Feather.CHECK_CIRCLE;
        };
    }

    private static String detail(TriageResult triage, IgnoreRules rules) {
        List<String> parts = new ArrayList<>();
        if (!rules.patterns().equals(triage.ignoreRules())) {
            parts.add("The ignore rules have changed since this run");
        }
        triage.ignoredSummary().ifPresent(parts::add);
        parts.add(MessagePhrases.list(MessagePhrases.first(2, triage.paths(), Path::toString)));
        if (!triage.problems().isEmpty()) {
            parts.add(MessagePhrases.count(triage.problems().size(), "read problem"));
        }
        if (!triage.passedOver().isEmpty()) {
            parts.add(MessagePhrases.count(triage.passedOver().size(), "other file") + " passed over");
        }
        return String.join(" · ", parts);
    }

    static Node tiles(TriageResult triage, TriageMatchFilter filter) {
        String decided = whole(triage.overall().decided()) + " in sync or desynced";
        HBox tiles =
                new HBox(6, tile(filter, TriageMatchFilter.ALL, triage.matches().size(), decided));
        tiles.setId("triage-totals");
        tiles.setMinHeight(Region.USE_PREF_SIZE);
        for (TriageStatus status : TriageStatus.values()) {
            Facet facet = new Facet(status.title(), match -> match.status() == status);
            Button tile = tile(filter, facet, triage.count(status), note(triage, status));
            tile.setId("total-" + status.key());
            BasicWidgetFactory.setState(tile, TriageStatus.class, triage.count(status) == 0 ? null : status);
            tiles.getChildren().add(tile);
        }
        return tiles;
    }

    private static String note(TriageResult triage, TriageStatus status) {
        DesyncRate rate = triage.overall();
        if (status == TriageStatus.DESYNC) {
            return rate.decided() == 0 ? "" : "desync rate " + rate.percent();
        }
        long incomplete = triage.matches().stream()
                .filter(match -> match.status() == status && !match.missing().isEmpty())
                .count();
        if (incomplete > 0) {
            return whole(incomplete) + " with a peer's log missing";
        }
        return status == TriageStatus.IN_SYNC || triage.count(status) == 0 ? "" : "not counted in any rate";
    }

    private static Button tile(TriageMatchFilter filter, Facet facet, int count, String note) {
        Label number = BasicWidgetFactory.rigid(BasicWidgetFactory.label(whole(count), "figure", "strong"));
        HBox line = new HBox(10, number, BasicWidgetFactory.label(note, "muted", "small"));
        line.setAlignment(Pos.BASELINE_LEFT);
        Button tile = BasicWidgetFactory.styled(button("", () -> filter.facet().set(facet)), "total");
        tile.setGraphic(new VBox(BasicWidgetFactory.label(facet.label(), "muted"), line));
        tile.setPrefWidth(1);
        tile.setMinWidth(0);
        tile.setMaxWidth(Double.MAX_VALUE);
        filter.facet().subscribe(_ -> tile.pseudoClassStateChanged(CURRENT, filter.isOn(facet)));
        return BasicWidgetFactory.growing(tile);
    }
}
