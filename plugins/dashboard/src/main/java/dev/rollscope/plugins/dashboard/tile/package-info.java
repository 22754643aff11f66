/** The tiles. */
@NullMarked
package dev.rollscope.plugins.dashboard.tile;

import org.jspecify.annotations.NullMarked;
