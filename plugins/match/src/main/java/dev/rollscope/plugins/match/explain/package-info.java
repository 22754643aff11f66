/** Puts an event, a correction or the whole match into words. */
@NullMarked
package dev.rollscope.plugins.match.explain;

import org.jspecify.annotations.NullMarked;
