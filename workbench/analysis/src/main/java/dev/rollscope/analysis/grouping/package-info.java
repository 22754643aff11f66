/** Decides which logs are which peer of which match. */
@NullMarked
package dev.rollscope.analysis.grouping;

import org.jspecify.annotations.NullMarked;
