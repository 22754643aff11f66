/** The charts. */
@NullMarked
package dev.rollscope.plugins.dashboard.chart;

import org.jspecify.annotations.NullMarked;
