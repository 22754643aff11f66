/** Every performance figure: name a new one in Figure, and compute it in PerformanceFigureCalculator. */
@NullMarked
package dev.rollscope.analysis.performance.figure;

import org.jspecify.annotations.NullMarked;
