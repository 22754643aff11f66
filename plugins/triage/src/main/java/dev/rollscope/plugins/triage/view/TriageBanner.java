package dev.rollscope.plugins.triage.view;

import dev.rollscope.analysis.text.Wording;
import dev.rollscope.plugins.triage.TriageResult;
import dev.rollscope.plugins.triage.TriageStatus;
import dev.rollscope.session.settings.IgnoreRules;
import dev.rollscope.ui.widget.ButtonFactory;
import dev.rollscope.ui.widget.HeadlineBanner;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.value.ObservableValue;
import org.kordamp.ikonli.feather.Feather;

/** The answer for the whole folder, in the look of a single match's verdict. */
final class TriageBanner {
    private TriageBanner() {}

    static HeadlineBanner create(TriageResult triage, TriageViewModel model, ObservableValue<IgnoreRules> ignored) {
        HeadlineBanner banner = new HeadlineBanner("verdict");
        HeadlineBanner.Status mood = switch (triage.status()) {
            case DESYNC -> HeadlineBanner.Status.BAD;
            case UNREADABLE, INCONCLUSIVE -> HeadlineBanner.Status.WARNING;
            case IN_SYNC -> HeadlineBanner.Status.GOOD;
        };
        ignored.when(banner.sceneProperty().isNotNull())
                .subscribe(rules -> banner.show(mood, icon(triage.status()), triage.headline(), detail(triage, rules)));
        banner.getChildren()
                .addAll(
                        ButtonFactory.button("Run again", Feather.REFRESH_CW, () -> model.start(triage.paths())),
                        TriageView.chooseButton(model));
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
        parts.add(Wording.list(Wording.first(2, triage.paths(), Path::toString)));
        if (!triage.problems().isEmpty()) {
            parts.add(Wording.count(triage.problems().size(), "problem") + " in reading");
        }
        if (!triage.passedOver().isEmpty()) {
            parts.add(Wording.count(triage.passedOver().size(), "other file") + " passed over");
        }
        return String.join(" · ", parts);
    }
}
