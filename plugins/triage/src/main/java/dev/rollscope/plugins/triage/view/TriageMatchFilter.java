package dev.rollscope.plugins.triage.view;

import dev.rollscope.plugins.triage.TriagedMatch;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** Which matches the list shows: those of the one tile or row that was picked, and with the words that were typed. */
final class TriageMatchFilter {
    /** Facets are told apart by their labels. */
    record Facet(String label, Predicate<TriagedMatch> admits) {}

    static final Facet ALL = new Facet("", _ -> true);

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
        List<String> wanted = Pattern.compile("\\s+")
                .splitAsStream(words.get().toLowerCase(Locale.ROOT))
                .toList();
        return facet.get().admits.and(match -> {
            String text = String.join(" ", cells.apply(match)).toLowerCase(Locale.ROOT);
            return wanted.stream().allMatch(text::contains);
        });
    }
}
