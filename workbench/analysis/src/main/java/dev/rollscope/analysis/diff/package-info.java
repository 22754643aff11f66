/** The one comparison of values, shared by every format and view. */
@NullMarked
package dev.rollscope.analysis.diff;

import org.jspecify.annotations.NullMarked;
