package dev.rollscope.ui.theme;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import javafx.application.Application;
import javafx.scene.Scene;
import javafx.scene.paint.Color;

/** The dark and the light look, as a palette for canvases and as style sheets for controls. */
public enum ColorTheme {
    DARK,
    LIGHT;

    public static Optional<ColorTheme> named(String name) {
        return Arrays.stream(values())
                .filter(theme -> theme.name().equalsIgnoreCase(name))
                .findFirst();
    }

    public ColorPalette palette() {
        return this == DARK ? ColorPalette.DARK : ColorPalette.LIGHT;
    }

    /** Calling this before the first control is made saves JavaFX from loading its default style sheet. */
    public void applyToControls() {
        String sheet = (this == DARK ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheetBSS();
        if (!Objects.equals(sheet, Application.getUserAgentStylesheet())) {
            Application.setUserAgentStylesheet(sheet);
        }
    }

    public void applyTo(Scene scene) {
        applyToControls();
        scene.setFill(palette().inset());
        URL sheet = requireNonNull(ColorTheme.class.getResource("rollscope.css"));
        scene.getStylesheets().setAll(variables(), sheet.toExternalForm());
    }

    /** The palette as CSS variables, so that controls and canvases take their colours from one place. */
    private String variables() {
        ColorPalette palette = palette();
        StringBuilder css = new StringBuilder(".root{-fx-font-family:'" + UiFonts.family() + "';");
        BiConsumer<String, Color> define =
                (name, color) -> css.append(name + ":#" + color.toString().substring(2, 8) + ";");
        define.accept("-rs-panel", palette.panel());
        define.accept("-rs-inset", palette.inset());
        define.accept("-rs-line", palette.line());
        define.accept("-rs-text", palette.text());
        define.accept("-rs-muted", palette.muted());
        define.accept("-rs-accent", palette.accent());
        define.accept("-rs-warning", palette.warning());
        define.accept("-rs-bad", palette.bad());
        for (int peer = 0; peer < palette.peers().size(); peer++) {
            define.accept(ColorPalette.peerCss(peer), palette.peer(peer));
        }
        return "data:text/css;base64,"
                + Base64.getEncoder().encodeToString((css + "}").getBytes(StandardCharsets.UTF_8));
    }
}
