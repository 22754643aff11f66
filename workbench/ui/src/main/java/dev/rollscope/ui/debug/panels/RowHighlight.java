package dev.rollscope.ui.debug.panels;

/** How a row is coloured. Its text says the same, so that nothing rests on colour. */
public enum RowHighlight {
    PLAIN,
    LOCAL,
    CURRENT
}
