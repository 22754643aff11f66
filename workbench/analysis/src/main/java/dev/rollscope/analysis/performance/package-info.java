/** What a match cost its peers: the figures of the Performance view, of stats and of budgets. */
@NullMarked
package dev.rollscope.analysis.performance;

import org.jspecify.annotations.NullMarked;
