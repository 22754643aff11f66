package dev.rollscope.ui.state;

import dev.rollscope.model.value.PathPattern;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.settings.IgnoreRules;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The ignore rules in force. A change is saved to their file before it takes effect. */
public final class IgnoreRuleStore {
    private final ObjectProperty<IgnoreRules> rules;
    private final Background background;
    private final Supplier<Optional<UndoHistory>> history;

    /** Changes are saved one at a time, since each builds on the one before. */
    private final Deque<Change> pending = new ArrayDeque<>();

    private interface Change {
        IgnoreRules apply(IgnoreRules before) throws UserException;
    }

    /** {@code history} gives the open match's undo history, if a match is open. */
    public IgnoreRuleStore(IgnoreRules rules, Background background, Supplier<Optional<UndoHistory>> history) {
        this.history = history;
        this.rules = new SimpleObjectProperty<>(rules);
        this.background = background;
    }

    public ObservableValue<IgnoreRules> rules() {
        return rules;
    }

    public void add(PathPattern pattern) {
        edit("ignoring " + pattern, before -> before.with(pattern), before -> before.without(pattern));
    }

    public void remove(PathPattern pattern) {
        boolean stored = rules.get().stored().contains(pattern);
        edit(
                "removing the ignore rule " + pattern,
                before -> before.without(pattern),
                before -> stored ? before.with(pattern) : before.withGiven(pattern));
    }

    private void edit(String title, Change change, Change undo) {
        Runnable apply = () -> queue(change);
        history.get().ifPresentOrElse(edits -> edits.edit(title, apply, () -> queue(undo)), apply);
    }

    private void queue(Change change) {
        pending.addLast(change);
        if (pending.size() == 1) {
            saveNext();
        }
    }

    private void saveNext() {
        Change change = pending.getFirst();
        IgnoreRules before = rules.get();
        background.run(() -> change.apply(before), rules::set, () -> {
            pending.removeFirst();
            if (!pending.isEmpty()) {
                saveNext();
            }
        });
    }
}
