/** Drawing on a canvas: the pane, the pen, legends and the bar chart. */
@NullMarked
package dev.rollscope.ui.chart;

import org.jspecify.annotations.NullMarked;
