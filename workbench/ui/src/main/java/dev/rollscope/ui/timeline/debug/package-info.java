/** The tracks of the Debug perspective: agreement, rollbacks and attribute traces. */
@NullMarked
package dev.rollscope.ui.timeline.debug;

import org.jspecify.annotations.NullMarked;
