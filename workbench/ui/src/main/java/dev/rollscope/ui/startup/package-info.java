/** Starts JavaFX and shows the window, takes a screenshot of it, or paints it off screen to train the JVM. */
@NullMarked
package dev.rollscope.ui.startup;

import org.jspecify.annotations.NullMarked;
