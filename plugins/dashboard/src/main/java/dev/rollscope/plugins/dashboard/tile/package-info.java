/** The tiles, each of which shows one group of figures against the budget. */
@NullMarked
package dev.rollscope.plugins.dashboard.tile;

import org.jspecify.annotations.NullMarked;
