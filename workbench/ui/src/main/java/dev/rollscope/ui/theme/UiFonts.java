package dev.rollscope.ui.theme;

import static java.util.Objects.requireNonNull;

import dev.rollscope.model.PluginApi;
import java.net.URL;
import javafx.scene.text.Font;

/** The bundled typefaces, so that the window looks and measures the same on every machine. */
@PluginApi
public final class UiFonts {
    public static final Font TEXT = load("inter/Inter-Regular.otf", 12);
    public static final Font SMALL = new Font(TEXT.getName(), 10.5);
    public static final Font STRONG = load("inter/Inter-SemiBold.otf", 12.5);
    public static final Font CODE = load("jetbrains_mono/JetBrainsMono-Regular.ttf", 11);
    public static final Font SMALL_CODE = new Font(CODE.getName(), 9.5);

    private UiFonts() {}

    /** The style sheets can name the typefaces only once this class has loaded them. */
    public static String family() {
        return TEXT.getFamily();
    }

    private static Font load(String file, double size) {
        URL url = requireNonNull(UiFonts.class.getResource("/com/formdev/flatlaf/fonts/" + file));
        // Only a font that is made from a name falls back to system fonts for other scripts.
        return new Font(Font.loadFont(url.toExternalForm(), size).getName(), size);
    }
}
