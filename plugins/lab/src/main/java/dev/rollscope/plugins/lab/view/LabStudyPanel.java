package dev.rollscope.plugins.lab.view;

import dev.rollscope.plugins.lab.compare.NetcodeStudy;
import dev.rollscope.plugins.lab.compare.NetcodeStudy.Result;
import dev.rollscope.plugins.lab.compare.NetcodeStudyFigure;
import dev.rollscope.plugins.lab.match.setup.LabMatchSettings;
import dev.rollscope.ui.View;
import dev.rollscope.ui.chart.BarChart;
import dev.rollscope.ui.chart.CanvasPane;
import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.state.BackgroundJob;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.ScreenContentExporter;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;

/** The studies, each as one bar chart for every figure. */
final class LabStudyPanel {
    private static final double HEADING = 34;
    private static final double MARGIN = 12;
    private static final double MAX_ROW_HEIGHT = 52;

    private final View.Desk desk;
    private final LabSettingsForm form;
    private final ObjectProperty<NetcodeStudy> study = new SimpleObjectProperty<>(NetcodeStudy.INPUT_DELAY);
    private final BackgroundJob job;
    private final Label title = BasicWidgetFactory.label("", "lab-title", "strong");
    private final Label note = BasicWidgetFactory.paragraph("", "muted");
    private final GridPane charts = new GridPane(10, 10);
    final PanelCard card;
    private Optional<Result> shown = Optional.empty();

    LabStudyPanel(View.Desk desk, LabSettingsForm form) {
        this.desk = desk;
        this.form = form;
        job = new BackgroundJob(desk.background());
        title.setId("study-title");
        note.setId("study-note");
        charts.setId("study-charts");
        Button own = BasicWidgetFactory.rigid(BasicWidgetFactory.styled(new Button("Use my settings"), "slim"));
        own.setTooltip(new Tooltip("Play this study again under the settings on the left"));
        own.setOnAction(_ -> runWithForm());
        Node tools = BasicWidgetFactory.row(
                10, BasicWidgetFactory.switcher(study, each -> each.shortTitle), BasicWidgetFactory.spacer(), own);
        VBox body = BasicWidgetFactory.styled(
                new VBox(10, tools, new VBox(3, title, note), BasicWidgetFactory.growing(charts)), "lab-study");
        card = new PanelCard("lab-study", "Compare settings", body);
        study.subscribe(chosen -> run(chosen.suggested()));
        BasicWidgetFactory.onMenu(body, () -> shown.map(this::exportItems).orElse(List.of()));
    }

    private List<MenuItem> exportItems(Result result) {
        String name = result.study().id();
        List<List<String>> table = result.cells(LabStudyPanel::heading, (_, value) -> value.toString());
        return List.of(
                BasicWidgetFactory.item("Copy the table", () -> ScreenContentExporter.copyTable(table.stream())),
                BasicWidgetFactory.item(
                        "Save as CSV…",
                        () -> ScreenContentExporter.saveCsv(card, name, desk.background(), table::stream)),
                BasicWidgetFactory.item(
                        "Save as PNG…", () -> ScreenContentExporter.savePng(card, name, desk.background())));
    }

    private void runWithForm() {
        try {
            run(form.settings());
        } catch (IllegalArgumentException e) {
            note.setText(String.valueOf(e.getMessage()));
        }
    }

    private void run(LabMatchSettings settings) {
        NetcodeStudy chosen = study.get();
        shown = Optional.empty();
        title.setText(chosen.title);
        note.setText("One match and seed is played under each setting.");
        charts.getChildren().clear();
        job.start("Playing the study's matches", run -> chosen.run(settings, run::progress), this::show);
    }

    private void show(Result result) {
        shown = Optional.of(result);
        note.setText(result.note());
        for (int column = 0; column < result.columns().size(); column++) {
            CanvasPane canvas = chart(result, column);
            GridPane.setHgrow(canvas, Priority.ALWAYS);
            GridPane.setVgrow(canvas, Priority.ALWAYS);
            GridPane.setValignment(canvas, VPos.TOP);
            charts.add(canvas, column % 2, column / 2);
        }
    }

    private CanvasPane chart(Result result, int column) {
        NetcodeStudyFigure figure = result.columns().get(column);
        CanvasPane canvas = new CanvasPane(desk.palette(), pen -> paint(pen, result, column));
        canvas.setAccessibleText(result.rows().stream()
                .map(row -> row.name() + " " + figure.format(row.values().get(column)))
                .collect(Collectors.joining("; ", heading(figure) + ": ", "")));
        canvas.setMaxHeight(
                HEADING + MARGIN + MAX_ROW_HEIGHT * Math.max(result.rows().size(), 7));
        return canvas;
    }

    private static void paint(CanvasPen pen, Result result, int column) {
        NetcodeStudyFigure figure = result.columns().get(column);
        ColorPalette palette = pen.palette();
        pen.box(palette.inset(), palette.line(), 0, 0, pen.width(), pen.height());
        String heading = heading(figure) + (figure.measured() ? " (on this machine)" : "");
        String fitted = TextFitter.elideEnd(heading, UiFonts.STRONG, pen.width() - 2 * MARGIN);
        pen.text(fitted, UiFonts.STRONG, palette.text(), MARGIN, HEADING / 2 + 1);
        Color color = palette.tint(palette.peer(column), 0.8);
        List<BarChart.Bar> bars = result.rows().stream()
                .map(row -> new BarChart.Bar(row.name(), row.values().get(column), color))
                .toList();
        new BarChart(bars, figure::format).paint(pen, HEADING, pen.height() - HEADING - MARGIN);
    }

    private static String heading(NetcodeStudyFigure figure) {
        return figure.title + (figure.unit.isEmpty() || figure.unit.startsWith("/") ? "" : ", ") + figure.unit;
    }
}
