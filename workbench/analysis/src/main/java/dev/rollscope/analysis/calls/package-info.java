/** Aligns the call traces (the probes) of one frame, and finds the first call in which they differ. */
@NullMarked
package dev.rollscope.analysis.calls;

import org.jspecify.annotations.NullMarked;
