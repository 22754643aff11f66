package dev.rollscope.ui.theme;

import dev.rollscope.model.PluginApi;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import javafx.scene.paint.Color;

/** The colours that canvases paint with. They match the variables of the style sheets. */
@PluginApi
public record ColorPalette(
        Color panel,
        Color inset,
        Color line,
        Color text,
        Color muted,
        Color accent,
        Color good,
        Color warning,
        Color bad,
        List<Color> peers) {

    static final ColorPalette DARK = of(
            "#161b22 #0d1117 #2a313a #e6edf3 #8b949e #4493f8 #2b8a45 #d29922 #f85149",
            "#58a6ff #d2a8ff #39d3bb #ff9bce #c6d86a #ffa657 #a5d6ff #b1bac4 #8f8cff #e8c9a0 #7ee787");
    static final ColorPalette LIGHT = of(
            "#ffffff #f3f5f8 #d8dee4 #1f2328 #59636e #0969da #3fa65b #a36e00 #d1242f",
            "#0969da #8250df #0f8b7d #bf3989 #6f7d00 #bc4c00 #2b8fb8 #57606a #4b46c9 #8a6238 #1a7f37");

    private static ColorPalette of(String roles, String peers) {
        Color[] c = colors(roles);
        return new ColorPalette(c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7], c[8], List.of(colors(peers)));
    }

    private static Color[] colors(String hexList) {
        return Pattern.compile(" ").splitAsStream(hexList).map(Color::web).toArray(Color[]::new);
    }

    public Color peer(int index) {
        return peers.get(index % peers.size());
    }

    /** A peer's colour as a CSS variable, which follows the theme. */
    public static String peerCss(int index) {
        return "-rs-peer-" + index % DARK.peers.size();
    }

    /** Grey for a player who sits at none of the peers. */
    public static String peerCss(OptionalInt index) {
        return index.isPresent() ? peerCss(index.getAsInt()) : "-rs-muted";
    }

    /** An opaque tint over the panel, which paints faster than a translucent one. */
    public Color tint(Color color, double strength) {
        return panel.interpolate(color, strength);
    }
}
