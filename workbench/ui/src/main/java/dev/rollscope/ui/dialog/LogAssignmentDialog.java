package dev.rollscope.ui.dialog;

import static dev.rollscope.analysis.text.MessagePhrases.count;
import static dev.rollscope.ui.widget.BasicWidgetFactory.label;

import dev.rollscope.analysis.grouping.MatchLogGroup;
import dev.rollscope.analysis.grouping.logs.LogToPeerAssignment;
import dev.rollscope.ui.loading.LogAssignmentDraft;
import dev.rollscope.ui.loading.LogAssignmentDraft.Row;
import dev.rollscope.ui.state.Background;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.ButtonFactory;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.geometry.HPos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** Lets the user state which logs are which peer of which match, and shows the matches that this would give. */
public final class LogAssignmentDialog extends StackPane {

    private static final int PREVIEWED_MATCHES = 6;
    private static final int PREVIEWED_PEERS = 8;

    private final LogAssignmentDraft draft;
    private final Background background;
    private final FlowPane preview = new FlowPane(8, 8);
    private final Button apply;

    public LogAssignmentDialog(
            LogAssignmentDraft draft,
            Background background,
            Consumer<List<LogToPeerAssignment>> onApply,
            Runnable dismiss) {
        this.draft = draft;
        this.background = background;
        apply = button("assign-apply", "Apply", () -> onApply.accept(draft.assignments()));
        apply.getStyleClass().add("accent");
        preview.setId("assign-preview");
        preview.setMinHeight(USE_PREF_SIZE);
        ScrollPane logs = BasicWidgetFactory.scroller(table());
        logs.setMinHeight(0);
        String help = "The logs of one match are compared with each other, and logs with the same peer name are joined."
                + " Untick a file that is not a peer's log.";
        Label title = label("Assign logs", "verdict-headline");
        VBox heading = new VBox(4, title, BasicWidgetFactory.paragraph(help, "muted"));
        Button oneMatch = button("assign-one-match", "Put all in one match", this::makeOneMatch);
        Button automatic = button("assign-automatic", "Assign automatically", () -> onApply.accept(List.of()));
        Button cancel = button("assign-cancel", "Cancel", dismiss);
        HBox buttons = BasicWidgetFactory.row(8, oneMatch, automatic, BasicWidgetFactory.spacer(), cancel, apply);
        VBox sheet = BasicWidgetFactory.styled(new VBox(12, heading, logs, preview, buttons), "sheet", "assign-logs");
        sheet.setId("assign-logs");
        sheet.setMaxSize(780, USE_PREF_SIZE);
        getChildren().add(sheet);
        getStyleClass().addAll("scrim", "assign-scrim");
        logs.maxHeightProperty().bind(heightProperty().multiply(0.5));
        setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                dismiss.run();
            } else if (event.getCode() == KeyCode.ENTER) {
                apply.fire();
            }
        });
        refresh();
    }

    private static Button button(String id, String text, Runnable action) {
        Button button = ButtonFactory.button(text, action);
        button.setId(id);
        button.setFocusTraversable(true);
        return button;
    }

    private Node table() {
        GridPane grid = BasicWidgetFactory.styled(new GridPane(14, 6), "assign-rows");
        var logColumn = new ColumnConstraints(80, 80, Double.MAX_VALUE, Priority.ALWAYS, HPos.LEFT, true);
        grid.getColumnConstraints()
                .addAll(logColumn, new ColumnConstraints(140), new ColumnConstraints(110), new ColumnConstraints(170));
        Stream.of("Log", "Contents", "Match", "Peer").forEach(title -> grid.addRow(0, label(title, "muted", "small")));
        List<Row> rows = draft.rows();
        for (int at = 0; at < rows.size(); at++) {
            Row row = rows.get(at);
            grid.addRow(at + 1, tick(row, at), label(row.detail(), "muted"));
            if (row.isRead()) {
                grid.addRow(at + 1, matchMenu(row, at), peerField(row, at));
            } else {
                Label effect = label("", "muted");
                String whileTicked = "While ticked, the match cannot be called in sync";
                effect.textProperty().bind(row.included().map(on -> on ? whileTicked : "Left out"));
                effect.setMinHeight(28);
                grid.add(effect, 2, at + 1, 2, 1);
            }
        }
        return grid;
    }

    private Node tick(Row row, int at) {
        CheckBox tick = new CheckBox(row.title());
        tick.setId("assign-log-" + at);
        tick.setMnemonicParsing(false);
        tick.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        tick.selectedProperty().bindBidirectional(row.included());
        tick.setOnAction(_ -> refresh());
        ButtonFactory.lazyTooltip(tick, () -> row.path().toString());
        return tick;
    }

    private Node matchMenu(Row row, int at) {
        MenuButton menu = new MenuButton();
        menu.setId("assign-match-" + at);
        menu.setMaxWidth(Double.MAX_VALUE);
        menu.textProperty().bind(row.match().map(match -> "Match " + match));
        menu.disableProperty().bind(row.included().not());
        menu.setOnShowing(_ -> {
            int last = draft.lastMatch();
            menu.getItems().clear();
            IntStream.rangeClosed(1, last + 1)
                    .forEach(match -> menu.getItems()
                            .add(BasicWidgetFactory.item(match > last ? "A new match" : "Match " + match, () -> {
                                draft.move(row, match);
                                refresh();
                            })));
        });
        return menu;
    }

    private Node peerField(Row row, int at) {
        TextField field = new TextField();
        field.setId("assign-peer-" + at);
        field.textProperty().bindBidirectional(row.peer());
        field.textProperty().subscribe((_, _) -> refresh());
        field.promptTextProperty().bind(row.defaultPeer());
        field.disableProperty().bind(row.included().not());
        return field;
    }

    private void makeOneMatch() {
        draft.rows().forEach(row -> draft.move(row, 1));
        refresh();
    }

    private void refresh() {
        List<LogToPeerAssignment> asked = draft.assignments();
        background.run(() -> draft.group(asked), matches -> {
            if (asked.equals(draft.assignments())) {
                draft.show(matches);
                show(matches);
            }
        });
    }

    private void show(List<MatchLogGroup> matches) {
        apply.setDisable(matches.isEmpty());
        preview.getChildren().clear();
        for (int at = 0; at < Math.min(PREVIEWED_MATCHES, matches.size()); at++) {
            preview.getChildren().add(card(at + 1, matches.get(at)));
        }
        if (matches.size() > PREVIEWED_MATCHES) {
            preview.getChildren().add(label("and " + (matches.size() - PREVIEWED_MATCHES) + " more", "muted"));
        }
    }

    private static Node card(int number, MatchLogGroup match) {
        List<String> peers = match.peers().stream().distinct().toList();
        FlowPane names = new FlowPane(10, 2);
        names.setPrefWrapLength(215);
        for (int at = 0; at < Math.min(PREVIEWED_PEERS, peers.size()); at++) {
            int logs = Collections.frequency(match.peers(), peers.get(at));
            Label name = label(peers.get(at) + (logs > 1 ? " (" + logs + " logs)" : ""));
            name.setMaxWidth(215);
            name.setGraphic(BasicWidgetFactory.peerDot(at));
            names.getChildren().add(name);
        }
        boolean alone = peers.size() == 1 && !match.earlierRun();
        String remark =
                match.earlierRun() ? "an earlier run" : alone ? "nothing to compare with" : count(peers.size(), "peer");
        Label note = label(remark, alone ? "assign-alone" : "muted", "small");
        HBox heading = BasicWidgetFactory.row(8, label("Match " + number, "strong"), note);
        return BasicWidgetFactory.styled(new VBox(5, heading, names), "assign-match");
    }
}
