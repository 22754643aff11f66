package dev.rollscope.plugins.triage.view;

import dev.rollscope.plugins.triage.TriagedMatch;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** Decides which matches are listed: those of the selected tile or row that contain the typed words. */
final class TriageMatchFilter {
    /** Facets are told apart by their labels. */
    record Facet(String label, Predicate<TriagedMatch> admits) {}

    static final Facet ALL = new Facet("Matches", _ -> true);

    private final ObjectProperty<Facet> facet = new SimpleObjectProperty<>(ALL);
    private final StringProperty words = new SimpleStringProperty("");

    ObjectProperty<Facet> facet() {
        return facet;
    }

    StringProperty words() {
        return words;
    }

    boolean isOn(Facet other) {
        return facet.get().label.equals(other.label);
    }

    /** {@code cells} gives the text to search. */
    Predicate<TriagedMatch> test(Function<TriagedMatch, List<String>> cells) {
        Predicate<String> wanted = BasicWidgetFactory.containsWords(words.get());
        return facet.get().admits.and(match -> wanted.test(String.join(" ", cells.apply(match))));
    }
}
