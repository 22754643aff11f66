/** Reads GGPO's session logs and sync tests. Frame n is the state saved after simulating GGPO's input n - 1. */
@NullMarked
package dev.rollscope.adapters.ggpo;

import org.jspecify.annotations.NullMarked;
