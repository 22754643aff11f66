/** What has a position in a game's state, whose it is, and where it was at any time. */
@NullMarked
package dev.rollscope.match.world;

import org.jspecify.annotations.NullMarked;
