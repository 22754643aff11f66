/** Formats numbers, inputs and phrases for the window, the commands and the report. */
@NullMarked
package dev.rollscope.analysis.text;

import org.jspecify.annotations.NullMarked;
