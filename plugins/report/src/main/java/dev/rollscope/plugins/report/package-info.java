/** The report command and the window's button for it. */
@NullMarked
package dev.rollscope.plugins.report;

import org.jspecify.annotations.NullMarked;
