/** The native log, as docs/log-format.md describes it. */
@NullMarked
package dev.rollscope.adapters.rollscope;

import org.jspecify.annotations.NullMarked;
