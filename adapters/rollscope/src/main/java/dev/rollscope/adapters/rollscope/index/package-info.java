/** Turns a native log into recordings whose states stay on disk. */
@NullMarked
package dev.rollscope.adapters.rollscope.index;

import org.jspecify.annotations.NullMarked;
