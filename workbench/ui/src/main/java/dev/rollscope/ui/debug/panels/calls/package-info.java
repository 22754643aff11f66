/** The Traces panel: aligned call traces above the source of the selected call. */
@NullMarked
package dev.rollscope.ui.debug.panels.calls;

import org.jspecify.annotations.NullMarked;
