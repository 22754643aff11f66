/** Starts the game on a script, watches it, and checks the log that it writes. */
@NullMarked
package dev.rollscope.plugins.replay.game;

import org.jspecify.annotations.NullMarked;
