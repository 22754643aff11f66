/** The panels of the Debug perspective; a new one implements DebugPanelPlugin and is listed in META-INF/services. */
@NullMarked
package dev.rollscope.ui.debug.panels;

import org.jspecify.annotations.NullMarked;
