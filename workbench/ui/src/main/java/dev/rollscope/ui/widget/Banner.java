package dev.rollscope.ui.widget;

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

/** The gist of a perspective: a sign, a sentence and a line, followed by buttons. */
public final class Banner extends HBox {
    public enum Mood {
        PLAIN,
        GOOD,
        WARNING,
        BAD
    }

    private final FontIcon sign = new FontIcon();
    private final Label headline = Nodes.label("", "verdict-headline");
    private final Label detail = Nodes.label("", "verdict-detail");
    private final Tooltip whole = Controls.tooltip();

    public Banner(String id) {
        super(8);
        setId(id);
        getStyleClass().add("banner");
        setAlignment(Pos.CENTER_LEFT);
        setMinHeight(USE_PREF_SIZE);
        headline.setId(id + "-headline");
        detail.setId(id + "-detail");
        headline.setTooltip(whole);
        detail.setTooltip(whole);
        VBox words = Nodes.growing(new VBox(2, headline, detail));
        words.setPadding(new Insets(0, 0, 0, 4));
        words.setPrefWidth(0);
        Nodes.onMenu(words, () -> List.of(Nodes.item("Copy", this::copy)));
        getChildren().addAll(sign, words);
    }

    public void show(Mood mood, Feather icon, String sentence, String line) {
        Nodes.mark(this, Mood.class, mood);
        sign.setIconCode(icon);
        headline.setText(Nodes.prose(sentence));
        detail.setText(Nodes.prose(line));
        whole.setText(sentence + "\n" + line);
    }

    public Button copyButton() {
        return Controls.button("Copy", Feather.COPY, this::copy);
    }

    private void copy() {
        Export.copy(whole.getText());
    }
}
