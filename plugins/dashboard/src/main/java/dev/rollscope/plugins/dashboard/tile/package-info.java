/** The tiles, each of which shows one group of metrics against the budget. */
@NullMarked
package dev.rollscope.plugins.dashboard.tile;

import org.jspecify.annotations.NullMarked;
