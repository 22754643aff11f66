package dev.rollscope.plugins.lab.view;

import dev.rollscope.plugins.lab.compare.NetcodeStudy;
import dev.rollscope.plugins.lab.compare.StudyResultTable;
import dev.rollscope.plugins.lab.match.setup.MatchSettings;
import dev.rollscope.ui.View;
import dev.rollscope.ui.chart.CanvasPane;
import dev.rollscope.ui.state.BackgroundJob;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.UiExporter;
import dev.rollscope.ui.widget.UiFactory;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.VPos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** The studies, each as one bar chart for every figure. */
final class LabStudyPanel {
    private static final Map<NetcodeStudy, String> SHORT_TITLES = new EnumMap<>(Map.of(
            NetcodeStudy.INPUT_DELAY,
            "Input delay",
            NetcodeStudy.CHANNELS,
            "Two channels",
            NetcodeStudy.RECONNECT,
            "Reconnecting",
            NetcodeStudy.SAVING,
            "Saving",
            NetcodeStudy.TICKS,
            "Staggered ticks",
            NetcodeStudy.PREDICTION,
            "Prediction"));

    private final View.Desk desk;
    private final LabSettingsForm form;
    private final ObjectProperty<NetcodeStudy> study = new SimpleObjectProperty<>(NetcodeStudy.INPUT_DELAY);
    private final BackgroundJob job;
    private final Label title = UiFactory.label("", "lab-title", "strong");
    private final Label note = UiFactory.paragraph("", "muted");
    private final GridPane charts = new GridPane(10, 10);
    private final PanelCard card;
    private Optional<StudyResultTable> shown = Optional.empty();

    LabStudyPanel(View.Desk desk, LabSettingsForm form) {
        this.desk = desk;
        this.form = form;
        job = new BackgroundJob(desk.background());
        title.setId("study-title");
        note.setId("study-note");
        charts.setId("study-charts");
        Button own = UiFactory.rigid(UiFactory.styled(new Button("Use my settings"), "slim"));
        own.setTooltip(new Tooltip("Play this study again under the settings on the left"));
        own.setOnAction(_ -> runWithForm());
        VBox body = UiFactory.styled(
                new VBox(
                        10,
                        UiFactory.row(
                                10,
                                UiFactory.switcher(study, each -> SHORT_TITLES.getOrDefault(each, each.id())),
                                UiFactory.spacer(),
                                own),
                        new VBox(3, title, note),
                        UiFactory.growing(charts)),
                "lab-study");
        card = new PanelCard("lab-study", "Compare settings", body);
        study.subscribe(chosen -> run(chosen.suggested()));
        UiFactory.onMenu(
                body,
                () -> shown.map(result -> List.of(
                                UiFactory.item("Copy the table", () -> UiExporter.copyTable(table(result))),
                                UiFactory.item(
                                        "Save as CSV…",
                                        () -> UiExporter.saveCsv(
                                                card, study.get().id(), desk.background(), () -> table(result))),
                                UiFactory.item(
                                        "Save as PNG…",
                                        () -> UiExporter.savePng(
                                                card, study.get().id(), desk.background()))))
                        .orElse(List.of()));
    }

    PanelCard card() {
        return card;
    }

    private void runWithForm() {
        try {
            run(form.settings());
        } catch (IllegalArgumentException e) {
            note.setText(String.valueOf(e.getMessage()));
        }
    }

    private void run(MatchSettings settings) {
        NetcodeStudy chosen = study.get();
        shown = Optional.empty();
        title.setText(chosen.title());
        note.setText("One match and seed is played under each setting.");
        charts.getChildren().clear();
        job.start(
                "Playing the study's matches",
                run -> LabView.play(run, progress -> chosen.run(settings, progress)),
                this::show);
    }

    private void show(StudyResultTable result) {
        shown = Optional.of(result);
        note.setText(result.note());
        for (int column = 0; column < result.columns().size(); column++) {
            StudyBarChart chart = new StudyBarChart(result, column);
            CanvasPane canvas = new CanvasPane(desk.palette(), chart::paint);
            canvas.setAccessibleText(chart.describe());
            canvas.setMaxHeight(chart.tallest());
            GridPane.setHgrow(canvas, Priority.ALWAYS);
            GridPane.setVgrow(canvas, Priority.ALWAYS);
            GridPane.setValignment(canvas, VPos.TOP);
            charts.add(canvas, column % 2, column / 2);
        }
    }

    private static Stream<List<String>> table(StudyResultTable result) {
        Stream<String> headings = result.columns().stream().map(StudyBarChart::heading);
        return Stream.concat(
                Stream.of(Stream.concat(Stream.of(result.setting()), headings).toList()),
                result.rows().stream()
                        .map(row -> Stream.concat(
                                        Stream.of(row.name()),
                                        row.values().stream().map(String::valueOf))
                                .toList()));
    }
}
