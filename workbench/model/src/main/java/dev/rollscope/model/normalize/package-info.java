/** Repairs a log's frame numbering, whatever its format: wrapped counters, rematches, and frames logged in parts. */
@NullMarked
package dev.rollscope.model.normalize;

import org.jspecify.annotations.NullMarked;
