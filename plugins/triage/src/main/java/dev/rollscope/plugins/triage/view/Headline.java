package dev.rollscope.plugins.triage.view;

import dev.rollscope.analysis.text.Words;
import dev.rollscope.api.IgnoreRules;
import dev.rollscope.api.cli.Listing;
import dev.rollscope.plugins.triage.Status;
import dev.rollscope.plugins.triage.Triage;
import dev.rollscope.ui.widget.Banner;
import dev.rollscope.ui.widget.Controls;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.value.ObservableValue;
import org.kordamp.ikonli.feather.Feather;

/** The answer for the whole folder, in the look of a single match's verdict. */
final class Headline {
    private Headline() {}

    static Banner create(Triage triage, Surveyor surveyor, ObservableValue<IgnoreRules> ignored) {
        Banner banner = new Banner("verdict");
        Banner.Mood mood = switch (triage.status()) {
            case DESYNC -> Banner.Mood.BAD;
            case UNREADABLE, INCONCLUSIVE -> Banner.Mood.WARNING;
            case IN_SYNC -> Banner.Mood.GOOD;
        };
        ignored.when(banner.sceneProperty().isNotNull())
                .subscribe(rules -> banner.show(mood, icon(triage.status()), triage.headline(), detail(triage, rules)));
        banner.getChildren()
                .addAll(
                        Controls.button("Run again", Feather.REFRESH_CW, () -> surveyor.start(triage.paths())),
                        surveyor.chooseButton());
        return banner;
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
