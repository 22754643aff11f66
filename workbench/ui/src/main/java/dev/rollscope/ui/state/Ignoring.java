package dev.rollscope.ui.state;

import dev.rollscope.api.IgnoreRules;
import dev.rollscope.model.value.PathPattern;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The ignore rules in force. A change is saved to their file before anything sees it. */
public final class Ignoring {
    private final ObjectProperty<IgnoreRules> rules;
    private final Background background;

    public Ignoring(IgnoreRules rules, Background background) {
        this.rules = new SimpleObjectProperty<>(rules);
        this.background = background;
    }

    public ObservableValue<IgnoreRules> rules() {
        return rules;
    }

    public void add(PathPattern pattern) {
        IgnoreRules before = rules.get();
        background.run(() -> before.with(pattern), rules::set);
    }

    public void remove(PathPattern pattern) {
        IgnoreRules before = rules.get();
        background.run(() -> before.without(pattern), rules::set);
    }
}
