/** Builds HTML elements, tables and SVG charts, in which text from a log stays text. */
@NullMarked
package dev.rollscope.plugins.report.html;

import org.jspecify.annotations.NullMarked;
