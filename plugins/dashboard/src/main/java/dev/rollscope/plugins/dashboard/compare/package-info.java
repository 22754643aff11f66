/** Compares the figures of two matches, or of a folder's builds and platforms. */
@NullMarked
package dev.rollscope.plugins.dashboard.compare;

import org.jspecify.annotations.NullMarked;
