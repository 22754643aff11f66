/** The statistics of a peer, a match and a build, and the budgets that limit them. */
@NullMarked
package dev.rollscope.analysis.performance;

import org.jspecify.annotations.NullMarked;
