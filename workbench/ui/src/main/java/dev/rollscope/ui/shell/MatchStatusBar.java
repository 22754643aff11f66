package dev.rollscope.ui.shell;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.model.Recording;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.model.value.Value;
import dev.rollscope.session.settings.IgnoreRules;
import dev.rollscope.ui.View;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.loading.MatchOpener;
import dev.rollscope.ui.state.BackgroundJob;
import dev.rollscope.ui.state.IgnoreRuleEditor;
import dev.rollscope.ui.state.MatchDocument;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.widget.JobProgressBar;
import dev.rollscope.ui.widget.UiExporter;
import dev.rollscope.ui.widget.UiFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.collections.ObservableList;
import javafx.scene.control.MenuButton;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.layout.HBox;
import org.controlsfx.control.StatusBar;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The line at the bottom: what the verdict is based on, the ignore rules, and the running jobs. */
final class MatchStatusBar extends StatusBar {
    private final MenuButton ignored = UiFactory.rigid(UiFactory.menu("ignored"));
    private final IgnoreRuleEditor ignoring;

    MatchStatusBar(MatchOpener opener) {
        ignoring = opener.ignoring();
        setId("status");
        ignored.setPopupSide(javafx.geometry.Side.TOP);
        ignored.setGraphic(new FontIcon(Feather.EYE_OFF));
        HBox jobs = UiFactory.row(16);
        jobs.setId("jobs");
        ObservableList<BackgroundJob> running = opener.background().jobs();
        running.subscribe(() -> jobs.getChildren()
                .setAll(running.stream()
                        .map(job -> new JobProgressBar(job, 160))
                        .toList()));
        getRightItems().add(UiFactory.row(10, ignored, jobs));
    }

    void show(Optional<View.Context> match) {
        setText("");
        UiFactory.show(ignored, false);
        match.ifPresent(context -> show(context.state().document().get()));
    }

    private void show(MatchDocument document) {
        setText(describe(document));
        UiFactory.show(ignored, !document.ignored().rules().isEmpty());
        ignored.setText(document.ignored().summary());
        IgnoreRules rules = ignoring.rules().getValue();
        ignored.getItems()
                .setAll(document.ignored().rules().stream()
                        .map(rule -> UiFactory.item("Stop ignoring " + rule, () -> ignoring.remove(rule)))
                        .toList());
        if (!rules.stored().isEmpty()) {
            ignored.getItems()
                    .addAll(
                            new SeparatorMenuItem(),
                            UiFactory.item(
                                    "Copy the path of " + rules.file(),
                                    () -> UiExporter.copy(rules.file().toString())));
        }
    }

    private static String describe(MatchDocument document) {
        Match match = document.match();
        List<String> parts =
                new ArrayList<>(List.of("Compared " + Wording.count(document.comparedFrames(), "settled frame")));
        if (document.unsettledFrames() > 0) {
            parts.add(NumberFormatter.whole(document.unsettledFrames()) + " unsettled");
        }
        if (!match.local().isEmpty()) {
            parts.add("local: " + patterns(match.local()));
        }
        match.peers().stream()
                .map(Peer::recording)
                .flatMap(MatchStatusBar::conventions)
                .distinct()
                .forEach(parts::add);
        int problems = document.analysis().problems().size();
        parts.add(
                problems == 0
                        ? "no problems reading"
                        : Wording.count(problems, "problem") + " reading, listed under Findings");
        return String.join(" · ", parts);
    }

    private static Stream<String> conventions(Recording recording) {
        Stream<String> times = recording.header().meta().get("times") instanceof Value.Text(String kind)
                ? Stream.of("times are " + TextFitter.elideEnd(kind, UiFonts.TEXT, 120))
                : Stream.empty();
        return Stream.concat(Stream.ofNullable(recording.format().localRule()).map(rule -> "local: " + rule), times);
    }

    private static String patterns(List<PathPattern> patterns) {
        return patterns.size() > 3
                ? Wording.count(patterns.size(), "pattern")
                : patterns.stream().map(PathPattern::toString).collect(Collectors.joining(", "));
    }
}
