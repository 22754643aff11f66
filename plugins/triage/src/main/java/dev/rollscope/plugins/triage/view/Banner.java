package dev.rollscope.plugins.triage.view;

import dev.rollscope.analysis.text.Words;
import dev.rollscope.api.IgnoreRules;
import dev.rollscope.api.cli.Listing;
import dev.rollscope.plugins.triage.Status;
import dev.rollscope.plugins.triage.Triage;
import dev.rollscope.ui.widget.Nodes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The answer for the whole folder, in the look of a single match's verdict. */
final class Banner extends HBox {
    Banner(Triage triage, Surveyor surveyor, ObservableValue<IgnoreRules> ignored) {
        super(12);
        setId("verdict");
        setAlignment(Pos.CENTER_LEFT);
        setMinHeight(USE_PREF_SIZE);
        Nodes.mark(this, Status.class, triage.status() == Status.UNREADABLE ? Status.INCONCLUSIVE : triage.status());
        Label detail = Nodes.label("", "verdict-detail");
        detail.textProperty().bind(ignored.map(rules -> detail(triage, rules)));
        Button again = Nodes.rigid(new Button("Run again", new FontIcon(Feather.REFRESH_CW)));
        again.setFocusTraversable(false);
        again.setOnAction(_ -> surveyor.start(triage.paths()));
        VBox words = new VBox(2, Nodes.label(triage.headline(), "verdict-headline"), detail);
        getChildren().addAll(new FontIcon(icon(triage.status())), Nodes.growing(words), again, surveyor.chooseButton());
    }

    static Feather icon(Status status) {
        return switch (status) {
            case DESYNC -> Feather.X_CIRCLE;
            case UNREADABLE -> Feather.ALERT_TRIANGLE;
            case INCONCLUSIVE -> Feather.HELP_CIRCLE;
            case IN_SYNC -> Feather.CHECK_CIRCLE;
        };
    }

    private static String detail(Triage triage, IgnoreRules rules) {
        List<String> parts = new ArrayList<>();
        if (!rules.patterns().equals(triage.ignoreRules())) {
            parts.add("The ignore rules have changed since this run");
        }
        triage.ignoredSummary().ifPresent(parts::add);
        parts.add(Words.list(Listing.first(2, triage.paths(), Path::toString)));
        if (!triage.problems().isEmpty()) {
            parts.add(Words.count(triage.problems().size(), "problem") + " in reading");
        }
        if (!triage.passedOver().isEmpty()) {
            parts.add(Words.count(triage.passedOver().size(), "other file") + " passed over");
        }
        return String.join(" · ", parts);
    }
}
