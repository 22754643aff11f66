package dev.rollscope.ui.chart;

import static dev.rollscope.analysis.index.BinarySearch.countWhile;

import dev.rollscope.model.PluginApi;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import javafx.scene.text.Font;
import javafx.scene.text.Text;

/** Measures and shortens text for canvases. For the JavaFX thread. */
@PluginApi
public final class TextFitter {
    private static final Text RULER = new Text();
    private static final Map<Font, Map<Integer, Double>> ADVANCES = new HashMap<>();

    private TextFitter() {}

    public static double width(String text, Font font) {
        Map<Integer, Double> advances = ADVANCES.computeIfAbsent(font, _ -> new HashMap<>());
        double width = 0;
        for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
            width += advances.computeIfAbsent(text.codePointAt(at), c -> measure(c, font));
        }
        return width;
    }

    public static double widest(Stream<String> texts, Font font) {
        return texts.mapToDouble(text -> width(text, font)).max().orElse(0);
    }

    private static double measure(int codePoint, Font font) {
        RULER.setFont(font);
        RULER.setText(Character.toString(codePoint));
        return RULER.getLayoutBounds().getWidth();
    }

    public static String elideEnd(String text, Font font, double room) {
        if (width(text, font) <= room) {
            return text;
        }
        int kept = countWhile(text.length(), length -> width(text.substring(0, length + 1) + "…", font) <= room);
        return text.substring(0, kept) + "…";
    }

    /** For paths, whose end says the most. */
    public static String elideStart(String text, Font font, double room) {
        if (width(text, font) <= room) {
            return text;
        }
        return "…" + text.substring(countWhile(text.length(), from -> width("…" + text.substring(from), font) > room));
    }
}
