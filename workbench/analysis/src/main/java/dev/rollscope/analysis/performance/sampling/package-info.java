/** Gathers from one peer's log the per-frame samples that figures are computed from. */
@NullMarked
package dev.rollscope.analysis.performance.sampling;

import org.jspecify.annotations.NullMarked;
