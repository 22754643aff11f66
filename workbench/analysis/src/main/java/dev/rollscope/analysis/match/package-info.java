/**
 * Decides which files are which peer of which match, for every command and the window. {@link
 * dev.rollscope.analysis.match.MatchGrouper} has the rules; adapters only supply evidence.
 */
@NullMarked
package dev.rollscope.analysis.match;

import org.jspecify.annotations.NullMarked;
