/** A match, and how it is assembled from its peers' recordings. */
@NullMarked
package dev.rollscope.analysis.match;

import org.jspecify.annotations.NullMarked;
