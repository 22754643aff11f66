/** Sets of frames, and indexes from a frame to its passes and rollbacks. */
@NullMarked
package dev.rollscope.analysis.index;

import org.jspecify.annotations.NullMarked;
