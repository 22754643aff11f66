/** Puts a log's frame numbers in order, whatever its format: wrapped counters, rematches, and frames logged in parts. */
@NullMarked
package dev.rollscope.model.sequence;

import org.jspecify.annotations.NullMarked;
