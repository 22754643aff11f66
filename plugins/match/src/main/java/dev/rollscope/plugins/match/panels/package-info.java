/** The lists, timeline and summary bar of the Match perspective. */
@NullMarked
package dev.rollscope.plugins.match.panels;

import org.jspecify.annotations.NullMarked;
