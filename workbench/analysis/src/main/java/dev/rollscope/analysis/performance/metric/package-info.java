/** Every performance metric: name a new one in Metric, and compute it in MetricCalculator. */
@NullMarked
package dev.rollscope.analysis.performance.metric;

import org.jspecify.annotations.NullMarked;
