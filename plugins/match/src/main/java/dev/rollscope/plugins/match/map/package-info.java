/** The map of the Match perspective: its camera, painters and position picker. */
@NullMarked
package dev.rollscope.plugins.match.map;

import org.jspecify.annotations.NullMarked;
