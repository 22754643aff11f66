/** One peer of a match: which pass is settled for each frame, and its decoded states. */
@NullMarked
package dev.rollscope.analysis.peer;

import org.jspecify.annotations.NullMarked;
