/** Replays a match in the real game, to find the frame, the attribute and the line of code of a desync. */
@NullMarked
package dev.rollscope.plugins.replay;

import org.jspecify.annotations.NullMarked;
