/** Reads the lines of a text log, and searches their bytes quickly. */
@NullMarked
package dev.rollscope.adapters.support.text;

import org.jspecify.annotations.NullMarked;
