/** Compares two values, the same way for every format and view. */
@NullMarked
package dev.rollscope.analysis.diff;

import org.jspecify.annotations.NullMarked;
