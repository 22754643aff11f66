package dev.rollscope.plugins.match.panels;

import static dev.rollscope.ui.widget.BasicWidgetFactory.growing;
import static java.util.Comparator.comparingLong;

import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.match.viewmodel.MatchPanelWidgets;
import dev.rollscope.plugins.match.viewmodel.MatchViewModel;
import dev.rollscope.ui.action.BuiltInUiAction;
import dev.rollscope.ui.state.FrameRangeNote;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.ButtonFactory;
import dev.rollscope.ui.widget.CompactTableViewFactory;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.ScreenContentExporter;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.event.Event;
import javafx.geometry.Insets;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Lists the user's notes, above a field that adds one for the selected frames or edits one. */
public final class UserNotesPanel {
    private final MatchViewModel model;
    private final MatchState state;
    private final Consumer<String> announce;
    private final ListView<FrameRangeNote> list = CompactTableViewFactory.list("note-list", this::cell, this::clicked);
    private final TextField entry = MatchPanelWidgets.entry("note-entry", this::commit, this::leave);
    private final PanelCard card = new PanelCard(
            "notes", "Notes", new VBox(growing(list), BasicWidgetFactory.styled(new HBox(entry), "entry")));
    private Optional<FrameRangeNote> edited = Optional.empty();

    public UserNotesPanel(MatchViewModel model, Consumer<String> announce) {
        this.announce = announce;
        this.model = model;
        state = model.state();
    }

    public PanelCard card() {
        list.setItems(state.notes().sorted(comparingLong(note -> note.frames().first())));
        list.setPlaceholder(CompactTableViewFactory.placeholder("To note a range, Shift+drag on the timeline."));
        state.range().subscribe(range -> {
            entry.setPromptText("Note on " + range.map(MessagePhrases::frames).orElse("this frame") + "…");
        });
        ScreenContentExporter.offerCopy(
                list,
                () -> list.getItems().stream().map(note -> List.of(MessagePhrases.frames(note.frames()), note.text())));
        return card;
    }

    /** Focuses the field after a range was selected, so that typed letters are not taken for shortcuts. */
    public void startTyping() {
        edited.ifPresent(_ -> commit(entry.getText()));
        if (card.isCollapsed()) {
            card.fireEvent(new Event(PanelCard.TOGGLE_COLLAPSED));
        }
        entry.requestFocus();
        entry.end();
    }

    private CompactTableViewFactory.Cell<FrameRangeNote> cell() {
        Label time = BasicWidgetFactory.rigid(BasicWidgetFactory.label("", "muted", "code"));
        Label text = MatchPanelWidgets.elastic();
        Tooltip whole = ButtonFactory.tooltip();
        text.setTooltip(whole);
        ObjectProperty<FrameRangeNote> shown = new SimpleObjectProperty<>();
        HBox tools = BasicWidgetFactory.row(
                0,
                ButtonFactory.bareIcon("edit-note", Feather.EDIT_2, "Edit", () -> edit(shown.get())),
                ButtonFactory.bareIcon("delete-note", Feather.TRASH_2, "Delete", () -> delete(shown.get())));
        HBox row = BasicWidgetFactory.row(7, time, text, tools);
        row.setPadding(new Insets(0, 0, 0, 3));
        row.setMinHeight(CompactTableViewFactory.ROW_HEIGHT);
        row.hoverProperty().subscribe(pointed -> BasicWidgetFactory.show(tools, pointed));
        return new CompactTableViewFactory.Cell<>(row, note -> {
            shown.set(note);
            time.setText(model.clock().at(note.frames().first()));
            text.setText(note.text());
            whole.setText(MessagePhrases.frames(note.frames()) + "\n" + note.text());
        });
    }

    private void clicked(FrameRangeNote note, MouseEvent event) {
        if (edited.isEmpty()) {
            // Saves what was typed before its range changes.
            commit(entry.getText());
        }
        state.goTo(note.frames().first());
        state.range().set(Optional.of(note.frames()).filter(frames -> frames.length() > 1));
        if (event.getClickCount() == 2) {
            edit(note);
        }
    }

    private void edit(FrameRangeNote note) {
        if (edited.equals(Optional.of(note))) {
            entry.requestFocus();
            return;
        }
        // Saves what was typed before the field is reused.
        commit(entry.getText());
        edited = Optional.of(note);
        entry.setText(note.text());
        entry.requestFocus();
        entry.selectAll();
    }

    private void delete(FrameRangeNote note) {
        state.history().edit("deleting the note", () -> state.notes().remove(note));
        announce.accept("Deleted the note. " + BuiltInUiAction.UNDO.keysText() + " brings it back.");
        edited.filter(note::equals).ifPresent(_ -> leave());
    }

    private void commit(String text) {
        long frame = model.frame();
        FrameRange frames =
                edited.map(FrameRangeNote::frames).or(state.range()::get).orElse(new FrameRange(frame, frame));
        state.history().edit(edited.isPresent() ? "changing the note" : "adding the note", () -> {
            edited.ifPresent(state.notes()::remove);
            FrameRangeNote note = new FrameRangeNote(frames, text.strip());
            if (!text.isBlank() && !state.notes().contains(note)) {
                state.notes().add(note);
            }
        });
        leave();
    }

    private void leave() {
        edited = Optional.empty();
        entry.clear();
    }
}
