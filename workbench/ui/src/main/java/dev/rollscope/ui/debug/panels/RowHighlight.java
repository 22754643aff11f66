package dev.rollscope.ui.debug.panels;

/** How a row is coloured. Its text says the same, so that nothing rests on colour. */
public enum RowHighlight {
    PLAIN,
    /** Settled values differ. */
    DIFFERS,
    /** Values differ where they may: one is a prediction, or of another pass or frame. */
    CHANGED,
    LOCAL,
    SECTION,
    CURRENT;

    public static RowHighlight of(boolean fault, boolean differs) {
        return fault ? DIFFERS : differs ? CHANGED : PLAIN;
    }
}
