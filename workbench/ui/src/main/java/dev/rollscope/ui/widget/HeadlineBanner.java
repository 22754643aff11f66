package dev.rollscope.ui.widget;

import dev.rollscope.analysis.Verdict;
import dev.rollscope.model.PluginApi;
import java.util.List;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The summary at the top of a perspective: an icon, a headline and a line of detail, followed by buttons. */
@PluginApi
public final class HeadlineBanner extends HBox {
    public enum Status {
        PLAIN,
        GOOD,
        WARNING,
        BAD
    }

    private final FontIcon iconNode = new FontIcon();
    private final Label headline = BasicWidgetFactory.label("", "verdict-headline");
    private final Label detail = BasicWidgetFactory.label("", "verdict-detail");
    private final Tooltip whole = ButtonFactory.tooltip();

    public HeadlineBanner(String id) {
        super(8);
        setId(id);
        getStyleClass().add("banner");
        setAlignment(Pos.CENTER_LEFT);
        setMinHeight(USE_PREF_SIZE);
        headline.setId(id + "-headline");
        detail.setId(id + "-detail");
        headline.setTooltip(whole);
        detail.setTooltip(whole);
        VBox words = BasicWidgetFactory.growing(new VBox(2, headline, detail));
        words.setPadding(new Insets(0, 0, 0, 4));
        words.setPrefWidth(0);
        BasicWidgetFactory.onMenu(words, () -> List.of(BasicWidgetFactory.item("Copy", this::copy)));
        getChildren().addAll(iconNode, words);
    }

    public void show(Status status, Feather icon, String sentence, String line) {
        BasicWidgetFactory.setState(this, Status.class, status);
        iconNode.setIconCode(icon);
        headline.setText(BasicWidgetFactory.curlyQuotes(sentence));
        detail.setText(BasicWidgetFactory.curlyQuotes(line));
        whole.setText(sentence + "\n" + line);
    }

    public void show(Verdict verdict) {
        switch (verdict) {
            case Verdict.Desync _ -> show(Status.BAD, Feather.X_CIRCLE, verdict.headline(), verdict.detail());
            case Verdict.InSync _ -> show(Status.GOOD, Feather.CHECK_CIRCLE, verdict.headline(), verdict.detail());
            case Verdict.Inconclusive _ ->
                show(Status.WARNING, Feather.HELP_CIRCLE, verdict.headline(), verdict.detail());
        }
    }

    public Button copyButton() {
        return ButtonFactory.button("Copy", Feather.COPY, this::copy);
    }

    private void copy() {
        ScreenContentExporter.copy(whole.getText());
    }
}
