/** Values along the frame axis, indexed so that a chart can ask for the worst of any range. */
@NullMarked
package dev.rollscope.analysis.trace;

import org.jspecify.annotations.NullMarked;
