/** Colours, fonts and style sheets. */
@NullMarked
package dev.rollscope.ui.theme;

import org.jspecify.annotations.NullMarked;
