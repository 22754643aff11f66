/** Turns a peer's log into the six parts of a run, and those into the script that the game carries out. */
@NullMarked
package dev.rollscope.plugins.replay.script;

import org.jspecify.annotations.NullMarked;
