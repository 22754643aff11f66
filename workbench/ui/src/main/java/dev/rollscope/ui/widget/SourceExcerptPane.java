package dev.rollscope.ui.widget;

import static dev.rollscope.ui.widget.BasicWidgetFactory.paragraph;
import static dev.rollscope.ui.widget.BasicWidgetFactory.styled;
import static dev.rollscope.ui.widget.ButtonFactory.button;
import static org.kordamp.ikonli.feather.Feather.EXTERNAL_LINK;
import static org.kordamp.ikonli.feather.Feather.SETTINGS;

import dev.rollscope.analysis.calls.CallSite;
import dev.rollscope.model.PluginApi;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.source.EditorSetting;
import dev.rollscope.session.source.ProjectSourceFinder;
import dev.rollscope.session.source.SourceExcerpt;
import dev.rollscope.ui.state.Background;
import dev.rollscope.ui.state.LatestTaskRunner;
import java.util.Optional;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The source lines around a site, with a link to the editor and a field for the editor's command. */
@PluginApi
public final class SourceExcerptPane extends VBox {
    private static final PseudoClass CURRENT = PseudoClass.getPseudoClass("current");

    /** The lines, or why there are none. */
    private record Lookup(Optional<SourceExcerpt> excerpt, String problem) {}

    private final Background background;
    private final ProjectSourceFinder finder;
    private final EditorSetting editor;
    private final LatestTaskRunner<Lookup> loader;
    private final Label title = BasicWidgetFactory.label("", "code");
    private final TextField command = styled(new TextField(), "code");
    private final VBox setting;
    private final HBox header;
    private final VBox lines = new VBox();
    private Optional<CallSite> site = Optional.empty();
    private Optional<SourceExcerpt> shown = Optional.empty();

    public SourceExcerptPane(Background background, ProjectSourceFinder finder, EditorSetting editor) {
        this.background = background;
        this.finder = finder;
        this.editor = editor;
        loader = new LatestTaskRunner<>(background, this::show);
        title.setId("source-title");
        title.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        Button open = styled(button("Open in editor", EXTERNAL_LINK, this::open), "source-link", "starts-program");
        open.setId("open-editor");
        Button choose = ButtonFactory.bareIcon("choose-editor", SETTINGS, "Choose the editor", this::toggleSetting);
        choose.getStyleClass().add("starts-program");
        header = styled(BasicWidgetFactory.row(4, title, BasicWidgetFactory.spacer(), open, choose), "source-header");

        command.setId("editor-command");
        command.setPromptText(EditorSetting.EXAMPLE);
        command.setOnAction(_ -> saveSetting());
        Label help = paragraph("The editor's command, with {file} and {line}. Enter saves it.", "muted", "small");
        setting = styled(new VBox(4, help, command), "editor-setting");
        BasicWidgetFactory.show(setting, false);

        getChildren().addAll(header, setting, lines);
        getStyleClass().add("source");
        setMinHeight(USE_PREF_SIZE);
        BasicWidgetFactory.show(this, false);
    }

    public void show(Optional<CallSite> wanted) {
        if (!wanted.equals(site)) {
            site = wanted;
            loader.submit(() -> {
                try {
                    return new Lookup(wanted.isEmpty() ? Optional.empty() : Optional.of(finder.find(wanted.get())), "");
                } catch (UserException e) {
                    return new Lookup(Optional.empty(), String.valueOf(e.getMessage()));
                }
            });
        }
    }

    private void show(Lookup lookup) {
        shown = lookup.excerpt();
        BasicWidgetFactory.show(this, shown.isPresent() || !lookup.problem().isEmpty());
        BasicWidgetFactory.show(header, shown.isPresent());
        lines.getChildren().clear();
        shown.ifPresentOrElse(
                this::addLines, () -> lines.getChildren().add(paragraph(lookup.problem(), "muted", "source-problem")));
    }

    private void addLines(SourceExcerpt excerpt) {
        title.setText(excerpt.title());
        int digits = Integer.toString(excerpt.firstLine() + excerpt.lines().size() - 1)
                .length();
        for (int at = 0; at < excerpt.lines().size(); at++) {
            String number = Integer.toString(excerpt.firstLine() + at);
            Label margin = BasicWidgetFactory.label(" ".repeat(digits - number.length()) + number, "code", "muted");
            Label text = BasicWidgetFactory.label(excerpt.lines().get(at), "code", "source-text");
            HBox line = BasicWidgetFactory.row(12, BasicWidgetFactory.rigid(margin), text);
            line.pseudoClassStateChanged(CURRENT, excerpt.firstLine() + at == excerpt.line());
            lines.getChildren().add(styled(line, "source-line"));
        }
    }

    /** With no editor set or installed, asks for one. */
    private void open() {
        shown.ifPresent(excerpt -> background.run(editor::command, known -> {
            if (known.isEmpty()) {
                showSetting(known);
            } else {
                background.run(() -> editor.open(excerpt), _ -> {});
            }
        }));
    }

    private void toggleSetting() {
        if (setting.isVisible()) {
            BasicWidgetFactory.show(setting, false);
        } else {
            background.run(editor::command, this::showSetting);
        }
    }

    private void showSetting(String known) {
        command.setText(known);
        BasicWidgetFactory.show(setting, true);
        command.requestFocus();
    }

    private void saveSetting() {
        String text = command.getText();
        background.run(
                () -> {
                    editor.save(text);
                    return text;
                },
                _ -> BasicWidgetFactory.show(setting, false));
    }
}
