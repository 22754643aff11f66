/** Chooses the experiments: which runs to make, and what their differences show. */
@NullMarked
package dev.rollscope.plugins.replay.search;

import org.jspecify.annotations.NullMarked;
