/** The arena's state: fixed-point entity tables in one flat array, the terrain, and the bugs that can be switched on. */
@NullMarked
package dev.rollscope.plugins.lab.arena.state;

import org.jspecify.annotations.NullMarked;
