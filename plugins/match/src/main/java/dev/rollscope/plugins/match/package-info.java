/** The Match perspective: what happened, what a player saw instead, and why. */
@NullMarked
package dev.rollscope.plugins.match;

import org.jspecify.annotations.NullMarked;
