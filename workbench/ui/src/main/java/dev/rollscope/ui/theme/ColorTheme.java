package dev.rollscope.ui.theme;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import javafx.application.Application;
import javafx.scene.Scene;
import javafx.scene.paint.Color;

public enum ColorTheme {
    DARK,
    LIGHT;

    private static final int PEER_COLORS = ColorPalette.DARK.peers().size();

    public static Optional<ColorTheme> named(String name) {
        return Arrays.stream(values())
                .filter(theme -> theme.name().equalsIgnoreCase(name))
                .findFirst();
    }

    public ColorPalette palette() {
        return this == DARK ? ColorPalette.DARK : ColorPalette.LIGHT;
    }

    public ColorTheme other() {
        return this == DARK ? LIGHT : DARK;
    }

    /** The CSS colour of a peer, which follows the theme. */
    public static String peerColor(int index) {
        return "-rs-peer-" + index % PEER_COLORS;
    }

    /** Loads the typefaces, on any thread. */
    public static void preload() {
        UiFonts.family();
    }

    /** Grey for a player who is at none of the peers. */
    public static String peerColor(OptionalInt index) {
        return index.isPresent() ? peerColor(index.getAsInt()) : "-rs-muted";
    }

    /** Before the first control is made, this saves JavaFX from loading its own look. */
    public void applyToControls() {
        String sheet = (this == DARK ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheetBSS();
        if (!Objects.equals(sheet, Application.getUserAgentStylesheet())) {
            Application.setUserAgentStylesheet(sheet);
        }
    }

    public void applyTo(Scene scene) {
        applyToControls();
        scene.setFill(palette().inset());
        scene.getStylesheets()
                .setAll(
                        variables(),
                        requireNonNull(ColorTheme.class.getResource("rollscope.css"))
                                .toExternalForm());
    }

    /** The palette as CSS variables, so that controls and canvases take their colours from one place. */
    private String variables() {
        ColorPalette palette = palette();
        Map<String, Color> colors = new LinkedHashMap<>(Map.of(
                "-rs-panel",
                palette.panel(),
                "-rs-inset",
                palette.inset(),
                "-rs-line",
                palette.line(),
                "-rs-text",
                palette.text(),
                "-rs-muted",
                palette.muted(),
                "-rs-accent",
                palette.accent(),
                "-rs-warning",
                palette.warning(),
                "-rs-bad",
                palette.bad()));
        for (int peer = 0; peer < PEER_COLORS; peer++) {
            colors.put(peerColor(peer), palette.peer(peer));
        }
        String css = colors.entrySet().stream()
                .map(entry ->
                        entry.getKey() + ":#" + entry.getValue().toString().substring(2, 8))
                .collect(Collectors.joining(";", ".root{-fx-font-family:'" + UiFonts.family() + "';", "}"));
        return "data:text/css;base64," + Base64.getEncoder().encodeToString(css.getBytes(StandardCharsets.UTF_8));
    }
}
