package dev.rollscope.lab.view;

import dev.rollscope.lab.compare.Comparison;
import dev.rollscope.lab.compare.Study;
import dev.rollscope.lab.match.MatchSettings;
import dev.rollscope.ui.View;
import dev.rollscope.ui.widget.CanvasPane;
import dev.rollscope.ui.widget.Card;
import dev.rollscope.ui.widget.Export;
import dev.rollscope.ui.widget.Nodes;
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
final class StudyPanel {
    private static final Map<Study, String> SHORT_TITLES = new EnumMap<>(Map.of(
            Study.INPUT_DELAY,
            "Input delay",
            Study.CHANNELS,
            "Two channels",
            Study.RECONNECT,
            "Reconnecting",
            Study.SAVING,
            "Saving",
            Study.TICKS,
            "Staggered ticks",
            Study.PREDICTION,
            "Prediction"));

    private final View.Desk desk;
    private final SettingsForm form;
    private final ObjectProperty<Study> study = new SimpleObjectProperty<>(Study.INPUT_DELAY);
    private final Job job;
    private final Label title = Nodes.label("", "lab-title", "strong");
    private final Label note = Nodes.paragraph("", "muted");
    private final GridPane charts = new GridPane(10, 10);
    private final Card card;
    private Optional<Comparison> shown = Optional.empty();

    StudyPanel(View.Desk desk, SettingsForm form) {
        this.desk = desk;
        this.form = form;
        job = new Job(desk.background());
        title.setId("study-title");
        note.setId("study-note");
        charts.setId("study-charts");
        Button own = Nodes.rigid(Nodes.styled(new Button("Use my settings"), "slim"));
        own.setTooltip(new Tooltip("Play this study again under the settings on the left"));
        own.setOnAction(_ -> runWithForm());
        VBox body = Nodes.styled(
                new VBox(
                        10,
                        Nodes.row(
                                10,
                                Nodes.switcher(study, each -> SHORT_TITLES.getOrDefault(each, each.id())),
                                Nodes.spacer(),
                                own),
                        new VBox(3, title, note),
                        Nodes.growing(charts)),
                "lab-study");
        card = new Card("lab-study", "Compare settings", body, job);
        study.subscribe(chosen -> run(chosen.suggested()));
        Nodes.onMenu(
                body,
                () -> shown.map(comparison -> List.of(
                                Nodes.item("Copy the table", () -> Export.copyTable(table(comparison))),
                                Nodes.item(
                                        "Save as CSV…",
                                        () -> Export.saveCsv(
                                                card, study.get().id(), desk.background(), () -> table(comparison))),
                                Nodes.item(
                                        "Save as PNG…",
                                        () -> Export.savePng(card, study.get().id(), desk.background()))))
                        .orElse(List.of()));
    }

    Card card() {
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
        Study chosen = study.get();
        shown = Optional.empty();
        title.setText(chosen.title());
        note.setText("One match and seed is played under each setting.");
        charts.getChildren().clear();
        job.start(progress -> chosen.run(settings, progress), this::show);
    }

    private void show(Comparison comparison) {
        shown = Optional.of(comparison);
        note.setText(comparison.note());
        for (int column = 0; column < comparison.columns().size(); column++) {
            BarChart chart = new BarChart(comparison, column);
            CanvasPane canvas = new CanvasPane(desk.palette(), chart::paint);
            canvas.setAccessibleText(chart.describe());
            canvas.setMaxHeight(chart.tallest());
            GridPane.setHgrow(canvas, Priority.ALWAYS);
            GridPane.setVgrow(canvas, Priority.ALWAYS);
            GridPane.setValignment(canvas, VPos.TOP);
            charts.add(canvas, column % 2, column / 2);
        }
    }

    private static Stream<List<String>> table(Comparison comparison) {
        Stream<String> headings = comparison.columns().stream().map(BarChart::heading);
        return Stream.concat(
                Stream.of(
                        Stream.concat(Stream.of(comparison.setting()), headings).toList()),
                comparison.rows().stream()
                        .map(row -> Stream.concat(
                                        Stream.of(row.name()),
                                        row.values().stream().map(String::valueOf))
                                .toList()));
    }
}
