/** Parses one line of the native log, and reports what is wrong with it. */
@NullMarked
package dev.rollscope.adapters.rollscope.parse;

import org.jspecify.annotations.NullMarked;
