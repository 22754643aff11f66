/** The tracks and charts of the open match's figures. */
@NullMarked
package dev.rollscope.plugins.dashboard.chart;

import org.jspecify.annotations.NullMarked;
