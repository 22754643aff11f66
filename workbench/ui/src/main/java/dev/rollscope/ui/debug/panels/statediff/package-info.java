/** The State diff panel, which shows values side by side. */
@NullMarked
package dev.rollscope.ui.debug.panels.statediff;

import org.jspecify.annotations.NullMarked;
