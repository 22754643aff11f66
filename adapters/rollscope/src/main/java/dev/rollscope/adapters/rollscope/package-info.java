/** Recognises, reads and writes Rollscope's own JSON Lines log, which docs/log-format.md describes. */
@NullMarked
package dev.rollscope.adapters.rollscope;

import org.jspecify.annotations.NullMarked;
