/** The timeline control: it lays out tracks, and handles the cursor, zooming and exports. */
@NullMarked
package dev.rollscope.ui.timeline;

import org.jspecify.annotations.NullMarked;
