package dev.rollscope.plugins.replay.view;

import dev.rollscope.analysis.Cause;
import dev.rollscope.analysis.Divergence;
import dev.rollscope.analysis.Finding;
import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.Verdict;
import dev.rollscope.analysis.calls.CallSite;
import dev.rollscope.analysis.diff.AttributeDifference;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.plugins.replay.result.ReplayResult;
import dev.rollscope.plugins.replay.result.ReplayResultSaver;
import dev.rollscope.plugins.replay.script.ReplayRunPart;
import dev.rollscope.plugins.replay.search.ReplaySearchOutcome;
import dev.rollscope.plugins.replay.view.ReplayViewModel.Phase;
import dev.rollscope.session.source.EditorSetting;
import dev.rollscope.session.source.ProjectSourceFinder;
import dev.rollscope.ui.View;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.ButtonFactory;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.ScreenContentExporter;
import dev.rollscope.ui.widget.SourceExcerptPane;
import dev.rollscope.ui.widget.StateValueFormatter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** What the replay found or, until it has, what it looks for. */
final class ReplayResultPanel {
    private static final int SHOWN_DIFFERENCES = 4;

    private record PartWords(Feather icon, String name, String typicalBug) {}

    private ReplayResultPanel() {}

    static PanelCard card(ObservableValue<Phase> phase, View.Context context) {
        SourceExcerptPane source = new SourceExcerptPane(
                context.state().background(), new ProjectSourceFinder(Path.of("")), EditorSetting.ofUser());
        VBox page = BasicWidgetFactory.styled(new VBox(18), "replay-page");
        page.setId("replay-answer");
        phase.subscribe(now -> page.getChildren()
                .setAll(
                        now instanceof Phase.Finished(FinishedReplay replay)
                                ? replay.result()
                                        .map(result -> answer(result, source))
                                        .orElseGet(() -> failure(replay))
                                : List.of(suspects())));
        return new PanelCard("replay-result", "Result", BasicWidgetFactory.scroller(page));
    }

    private static PartWords words(ReplayRunPart part) {
        return switch (part) {
            case BUILD -> new PartWords(Feather.PACKAGE, "The build", "Compiler flags, or another maths library");
            case SETTINGS ->
                new PartWords(Feather.SLIDERS, "A setting", "A mod, or effects that draw from the shared generator");
            case PLAYER -> new PartWords(Feather.USER, "The local player", "The simulation asks who is local");
            case INPUTS -> new PartWords(Feather.MOVE, "The inputs", "An input that was lost or wrongly decoded");
            case ROLLBACKS -> new PartWords(Feather.ROTATE_CCW, "Rollbacks", "State that is not saved");
            case JOIN -> new PartWords(Feather.LOG_IN, "Joining", "State that is not sent to a joiner");
            case CHANCE ->
                new PartWords(Feather.SHUFFLE, "Chance", "Uninitialised memory, addresses, threads or the clock");
        };
    }

    private static Node suspects() {
        VBox list = new VBox(14, BasicWidgetFactory.label("What a desync can depend on", "strong"));
        for (ReplayRunPart part : ReplayRunPart.values()) {
            PartWords words = words(part);
            VBox text = new VBox(
                    1,
                    BasicWidgetFactory.label(words.name),
                    BasicWidgetFactory.paragraph(words.typicalBug, "muted", "hint"));
            list.getChildren().add(BasicWidgetFactory.row(12, badge(words.icon), text));
        }
        return list;
    }

    private static Node badge(Feather icon) {
        return BasicWidgetFactory.styled(new StackPane(new FontIcon(icon)), "part");
    }

    private static List<Node> failure(FinishedReplay replay) {
        Label message = BasicWidgetFactory.paragraph(replay.failure(), "code", "output");
        message.setMaxWidth(Double.MAX_VALUE);
        return List.of(
                section("What went wrong", message),
                ButtonFactory.button("Copy", Feather.COPY, () -> ScreenContentExporter.copy(replay.failure())));
    }

    private static List<Node> answer(ReplayResult result, SourceExcerptPane source) {
        MatchAnalysis analysis = result.analysis();
        List<Node> parts = new ArrayList<>();
        result.dependsOn()
                .ifPresentOrElse(
                        part -> addFault(part, result, source, parts), () -> parts.add(noFault(analysis.verdict())));
        for (Finding finding : analysis.findings()) {
            parts.add(section(finding.title(), BasicWidgetFactory.paragraph(finding.detail(), "muted", "prose")));
        }
        if (result.dependsOn().isEmpty() && !result.outcome().mismatches().isEmpty()) {
            parts.add(next("Keep the runs. On the machine of "
                    + result.outcome().plainRun().setup().player().peer()
                    + ", start the game with ROLLSCOPE_SCRIPT naming a copy of " + ReplayResultSaver.SUSPECT_SCRIPT
                    + " and ROLLSCOPE_LOG naming a new file. Then open that log with "
                    + ReplayResultSaver.SUSPECT_LOG + ", and assign both to one match."));
        }
        return parts;
    }

    private static Node noFault(Verdict verdict) {
        boolean passed = verdict instanceof Verdict.InSync;
        VBox words = new VBox(
                2,
                BasicWidgetFactory.paragraph(passed ? "No two runs differ" : "No cause was found", "strong", "answer"),
                BasicWidgetFactory.paragraph(verdict.detail(), "muted"));
        HBox row = BasicWidgetFactory.row(14, badge(passed ? Feather.CHECK : Feather.HELP_CIRCLE), words);
        return BasicWidgetFactory.styled(row, "found", passed ? "passed" : "unexplained");
    }

    private static void addFault(ReplayRunPart part, ReplayResult result, SourceExcerptPane source, List<Node> parts) {
        Divergence divergence = result.analysis().divergence().orElseThrow();
        Optional<Cause> cause = result.analysis().causes().stream().findFirst();
        String setting =
                result.outcome().fault().map(ReplaySearchOutcome.Fault::setting).orElse(null);
        VBox headline = new VBox(
                1,
                BasicWidgetFactory.row(
                        8,
                        BasicWidgetFactory.label("Depends on", "muted"),
                        BasicWidgetFactory.label("proven", "tag", "proven")),
                BasicWidgetFactory.paragraph(
                        setting == null ? words(part).name : "The setting " + setting, "strong", "answer"));
        parts.add(BasicWidgetFactory.styled(BasicWidgetFactory.row(14, badge(words(part).icon), headline), "found"));

        List<AttributeDifference> differences = divergence.differences();
        Optional<CallSite> site = result.site().flatMap(CallSite::parse);
        Optional<String> siteName =
                result.site().map(name -> site.isPresent() ? name.replaceFirst(".*[/\\\\]", "") : name);
        HBox facts = BasicWidgetFactory.row(
                8,
                BasicWidgetFactory.rigid(tile("Frame", Optional.of(Long.toString(divergence.frame())), "")),
                tile("Attribute", result.attribute().map(AttributePath::toString), "not in the logged state"),
                tile("Site", siteName, "none that a trace shows"));
        source.show(site);
        parts.add(new VBox(8, facts, source));
        cause.ifPresent(proven -> {
            VBox evidence = section("Evidence", BasicWidgetFactory.paragraph(proven.summary(), "prose"));
            proven.evidence()
                    .forEach(line -> evidence.getChildren().add(BasicWidgetFactory.paragraph(line.text(), "evidence")));
            parts.add(evidence);
        });
        if (!differences.isEmpty()) {
            parts.add(section("State after frame " + divergence.frame(), table(divergence)));
        }
        cause.ifPresent(proven -> parts.add(next(proven.next())));
    }

    private static VBox tile(String title, Optional<String> value, String otherwise) {
        Label text = BasicWidgetFactory.label(value.orElse(otherwise), value.isPresent() ? "code" : "muted", "fact");
        text.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        ButtonFactory.lazyTooltip(text, text::getText);
        BasicWidgetFactory.onMenu(
                text, () -> List.of(BasicWidgetFactory.item("Copy", () -> ScreenContentExporter.copy(text.getText()))));
        return BasicWidgetFactory.growing(BasicWidgetFactory.styled(
                new VBox(3, BasicWidgetFactory.label(title, "muted", "small"), text), "fact-tile"));
    }

    private static Node table(Divergence divergence) {
        GridPane grid = BasicWidgetFactory.styled(new GridPane(28, 5), "output");
        List<String> sides = divergence.sides();
        for (int side = 0; side < sides.size(); side++) {
            Label name = BasicWidgetFactory.label(sides.get(side), "strong");
            name.setGraphic(BasicWidgetFactory.peerDot(side));
            grid.add(name, side + 1, 0);
        }
        List<AttributeDifference> all = divergence.differences();
        for (AttributeDifference difference : all.subList(0, Math.min(SHOWN_DIFFERENCES, all.size()))) {
            int row = grid.getRowCount();
            grid.addRow(row, BasicWidgetFactory.label(difference.path().toString(), "code", "muted"));
            sides.forEach(side -> grid.addRow(
                    row,
                    BasicWidgetFactory.label(
                            StateValueFormatter.of(difference.values().get(side)), "code")));
        }
        if (all.size() > SHOWN_DIFFERENCES) {
            grid.addRow(grid.getRowCount(), BasicWidgetFactory.label("and more, in Debug", "muted", "small"));
        }
        return grid;
    }

    private static Node next(String advice) {
        return section("Next", BasicWidgetFactory.paragraph(advice, "prose"));
    }

    private static VBox section(String title, Node body) {
        return new VBox(6, BasicWidgetFactory.paragraph(title, "strong"), body);
    }
}
