/** Compares one frame between peers or passes, and holds the results for every frame of a match. */
@NullMarked
package dev.rollscope.analysis.compare;

import org.jspecify.annotations.NullMarked;
