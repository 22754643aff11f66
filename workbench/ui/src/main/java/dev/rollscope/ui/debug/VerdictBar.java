package dev.rollscope.ui.debug;

import dev.rollscope.analysis.Analysis;
import dev.rollscope.analysis.Verdict;
import dev.rollscope.ui.MatchExport;
import dev.rollscope.ui.View;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.widget.Export;
import dev.rollscope.ui.widget.Nodes;
import java.util.Comparator;
import java.util.List;
import java.util.ServiceLoader;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The answer, in a sentence and a line. */
final class VerdictBar extends HBox {
    private enum Look {
        IN_SYNC,
        DESYNC,
        INCONCLUSIVE,
        READING
    }

    private final FontIcon icon = new FontIcon();
    private final Label headline = Nodes.label("", "verdict-headline");
    private final Label detail = Nodes.label("", "verdict-detail");
    private final Button goThere = Nodes.rigid(new Button());

    VerdictBar(View.Context context) {
        super(12);
        MatchState state = context.state();
        setId("verdict");
        setAlignment(Pos.CENTER_LEFT);
        setMinHeight(USE_PREF_SIZE);
        headline.setId("verdict-headline");
        detail.setId("verdict-detail");
        Tooltip whole = new Tooltip();
        whole.textProperty().bind(headline.textProperty().concat("\n").concat(detail.textProperty()));
        whole.setWrapText(true);
        whole.setMaxWidth(800);
        detail.setTooltip(whole);
        headline.setTooltip(whole);
        Button copy = Nodes.rigid(new Button("Copy", new FontIcon(Feather.COPY)));
        copy.setOnAction(_ -> Export.copy(whole.getText()));
        goThere.setOnAction(_ -> state.document().get().analysis().divergence().ifPresent(state::goToDivergence));
        List.of(copy, goThere).forEach(button -> button.setFocusTraversable(false));
        getChildren().addAll(icon, Nodes.growing(new VBox(2, headline, detail)), goThere);
        ServiceLoader.load(MatchExport.class).stream()
                .map(ServiceLoader.Provider::get)
                .sorted(Comparator.comparingInt(MatchExport::rank))
                .forEach(export -> getChildren().add(button(export, context)));
        getChildren().add(copy);
        state.document().subscribe(document -> show(document.analysis()));
    }

    private Button button(MatchExport export, View.Context context) {
        MatchState state = context.state();
        Button button = Nodes.rigid(new Button(export.title()));
        button.setFocusTraversable(false);
        button.disableProperty()
                .bind(state.document().map(document -> !document.analysis().complete()));
        button.setOnAction(_ -> {
            Analysis analysis = state.document().get().analysis();
            long frame = state.cursor().get().frame();
            Export.choose(this, export.suggestedName(analysis, frame))
                    .ifPresent(target ->
                            state.background().run(() -> export.write(analysis, frame, target), context.announce()));
        });
        return button;
    }

    private void show(Analysis analysis) {
        Verdict verdict = analysis.verdict();
        Look look = switch (verdict) {
            case Verdict.Desync _ -> Look.DESYNC;
            case Verdict.InSync _ -> Look.IN_SYNC;
            case Verdict.Inconclusive _ -> Look.INCONCLUSIVE;
        };
        if (analysis.complete()) {
            headline.setText(verdict.headline());
            detail.setText(verdict.detail());
        } else {
            headline.setText(
                    look == Look.DESYNC
                            ? "Still reading. So far: " + verdict.headline()
                            : "Still reading. No difference so far");
            detail.setText("The verdict is provisional until every log has been read.");
            look = Look.READING;
        }
        Nodes.mark(this, Look.class, look);
        icon.setIconCode(
                switch (look) {
                    case IN_SYNC -> Feather.CHECK_CIRCLE;
                    case DESYNC -> Feather.X_CIRCLE;
                    case INCONCLUSIVE -> Feather.HELP_CIRCLE;
                    case READING -> Feather.CLOCK;
                });
        Nodes.show(goThere, analysis.divergence().isPresent());
        analysis.divergence().ifPresent(divergence -> goThere.setText("Go to frame " + divergence.frame()));
    }
}
