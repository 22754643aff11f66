package dev.rollscope.match.view;

import dev.rollscope.analysis.text.Words;
import dev.rollscope.model.FrameRange;
import dev.rollscope.ui.action.Action;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.state.Note;
import dev.rollscope.ui.widget.Card;
import dev.rollscope.ui.widget.Controls;
import dev.rollscope.ui.widget.Export;
import dev.rollscope.ui.widget.Grid;
import dev.rollscope.ui.widget.Nodes;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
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

/** The user's notes: typed at the foot for the selected range or the cursor's frame, and changed in the same place. */
final class NotesPanel {
    private final Screening screening;
    private final MatchState state;
    private final ListView<Note> list = Grid.list("note-list", this::cell, this::clicked);
    private final TextField entry = Parts.entry("note-entry", this::commit, this::leave);
    private final Card card =
            new Card("notes", "Notes", new VBox(Nodes.growing(list), Nodes.styled(new HBox(entry), "entry")));
    private Optional<Note> edited = Optional.empty();

    NotesPanel(Screening screening) {
        this.screening = screening;
        state = screening.state();
    }

    Card card() {
        list.setItems(state.notes()
                .sorted(Comparator.comparingLong(note -> note.frames().first())));
        list.setPlaceholder(Grid.placeholder("Shift+drag on the lanes to note a range."));
        state.range()
                .subscribe(range -> entry.setPromptText(range.map(frames -> "Note on " + Words.frames(frames) + "…")
                        .orElse("Note on this frame…")));
        Export.offerCopy(
                list, () -> list.getItems().stream().map(note -> List.of(Words.frames(note.frames()), note.text())));
        return card;
    }

    /** After a range was selected, when letters would otherwise be taken for shortcuts. */
    void startTyping() {
        edited.ifPresent(_ -> commit(entry.getText()));
        if (card.isCollapsed()) {
            card.fireEvent(new Event(Card.TOGGLE_COLLAPSED));
        }
        entry.requestFocus();
        entry.end();
    }

    private Grid.Cell<Note> cell() {
        Label time = Nodes.rigid(Nodes.label("", "muted", "code"));
        Label text = Parts.elastic();
        Tooltip whole = Controls.tooltip();
        text.setTooltip(whole);
        ObjectProperty<Note> shown = new SimpleObjectProperty<>();
        HBox tools = Nodes.row(
                0,
                Controls.handle("edit-note", Feather.EDIT_2, "Edit", () -> edit(shown.get())),
                Controls.handle("delete-note", Feather.TRASH_2, "Delete", () -> delete(shown.get())));
        HBox row = Nodes.row(7, time, text, tools);
        row.setPadding(new Insets(0, 0, 0, 3));
        row.setMinHeight(Grid.ROW_HEIGHT);
        row.hoverProperty().subscribe(pointed -> Nodes.show(tools, pointed));
        return new Grid.Cell<>(row, note -> {
            shown.set(note);
            time.setText(screening.clock().at(note.frames().first()));
            text.setText(note.text());
            whole.setText(Words.frames(note.frames()) + "\n" + note.text());
        });
    }

    private void clicked(Note note, MouseEvent event) {
        if (edited.isEmpty()) {
            // Before the range moves away from under it.
            commit(entry.getText());
        }
        state.goTo(note.frames().first());
        state.range().set(Optional.of(note.frames()).filter(frames -> frames.length() > 1));
        if (event.getClickCount() == 2) {
            edit(note);
        }
    }

    private void edit(Note note) {
        if (edited.equals(Optional.of(note))) {
            entry.requestFocus();
            return;
        }
        // The field is needed, and what was typed in it must not be lost.
        commit(entry.getText());
        edited = Optional.of(note);
        entry.setText(note.text());
        entry.requestFocus();
        entry.selectAll();
    }

    private void delete(Note note) {
        state.history().edit("deleting the note", () -> state.notes().remove(note));
        screening.context().announce().accept("Deleted the note. " + Action.UNDO.keysText() + " brings it back.");
        edited.filter(note::equals).ifPresent(_ -> leave());
    }

    private void commit(String text) {
        long frame = state.cursor().get().frame();
        FrameRange frames = edited.map(Note::frames).or(state.range()::get).orElse(new FrameRange(frame, frame));
        state.history().edit(edited.isPresent() ? "changing the note" : "adding the note", () -> {
            edited.ifPresent(state.notes()::remove);
            Note note = new Note(frames, text.strip());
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
