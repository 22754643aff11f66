package dev.rollscope.ui.shell;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.model.value.Value;
import dev.rollscope.session.settings.IgnoreRules;
import dev.rollscope.ui.View;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.loading.MatchOpener;
import dev.rollscope.ui.state.BackgroundJob;
import dev.rollscope.ui.state.IgnoreRuleStore;
import dev.rollscope.ui.state.MatchTimelineData;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.ButtonFactory;
import dev.rollscope.ui.widget.JobProgressBar;
import dev.rollscope.ui.widget.ScreenContentExporter;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.collections.ObservableList;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import org.controlsfx.control.StatusBar;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The line at the bottom: what the verdict is based on, the ignore rules, and the running jobs. */
final class MatchStatusBar extends StatusBar {
    private final MenuButton ignored = BasicWidgetFactory.rigid(BasicWidgetFactory.menu("ignored"));
    private final Tooltip localRules = ButtonFactory.tooltip();
    private final IgnoreRuleStore ignoring;

    MatchStatusBar(MatchOpener opener) {
        ignoring = opener.ignoring();
        setId("status");
        ignored.setPopupSide(javafx.geometry.Side.TOP);
        ignored.setGraphic(new FontIcon(Feather.EYE_OFF));
        HBox jobs = BasicWidgetFactory.row(16);
        jobs.setId("jobs");
        ObservableList<BackgroundJob> running = opener.background().jobs();
        running.subscribe(() -> {
            jobs.getChildren().clear();
            running.forEach(job -> jobs.getChildren().add(new JobProgressBar(job, 160)));
        });
        getRightItems().add(BasicWidgetFactory.row(10, ignored, jobs));
    }

    void show(Optional<View.Context> match) {
        setText("");
        setTooltip(null);
        BasicWidgetFactory.show(ignored, false);
        match.ifPresent(context -> show(context.state().document().get()));
    }

    private void show(MatchTimelineData document) {
        setText(describe(document));
        List<String> local = localRules(document.match());
        localRules.setText(
                "Local attributes may differ between peers. In these logs they are:\n" + String.join("\n", local));
        setTooltip(local.isEmpty() ? null : localRules);
        BasicWidgetFactory.show(ignored, !document.ignored().rules().isEmpty());
        ignored.setText(document.ignored().summary());
        ObservableList<MenuItem> items = ignored.getItems();
        items.clear();
        for (PathPattern rule : document.ignored().rules()) {
            items.add(BasicWidgetFactory.item("Stop ignoring " + rule, () -> ignoring.remove(rule)));
        }
        IgnoreRules rules = ignoring.rules().getValue();
        if (!rules.stored().isEmpty()) {
            String file = rules.file().toString();
            items.addAll(
                    new SeparatorMenuItem(),
                    BasicWidgetFactory.item("Copy the path of " + file, () -> ScreenContentExporter.copy(file)));
        }
    }

    private static String describe(MatchTimelineData document) {
        List<String> parts = new ArrayList<>();
        parts.add("Compared " + MessagePhrases.count(document.comparedFrames(), "settled frame"));
        if (document.unsettledFrames() > 0) {
            parts.add(MessagePhrases.count(document.unsettledFrames(), "unsettled frame"));
        }
        if (!localRules(document.match()).isEmpty()) {
            parts.add("local attributes are not compared");
        }
        for (Peer peer : document.match().peers()) {
            if (peer.recording().header().meta().get("times") instanceof Value.Text(String kind)) {
                parts.add("times are " + TextFitter.elideEnd(kind, UiFonts.TEXT, 120));
            }
        }
        int problems = document.analysis().problems().size();
        parts.add(
                problems == 0
                        ? "no read problems"
                        : MessagePhrases.count(problems, "read problem") + ", listed under Findings");
        return String.join(" · ", new LinkedHashSet<>(parts));
    }

    /** The patterns that the logs declare, and the engines' own conventions. */
    private static List<String> localRules(Match match) {
        Stream<String> ofEngines = match.peers().stream()
                .flatMap(peer -> Stream.ofNullable(peer.recording().format().localRule()));
        List<String> patterns = MessagePhrases.first(10, match.local(), PathPattern::toString);
        return Stream.concat(patterns.stream(), ofEngines.distinct()).toList();
    }
}
