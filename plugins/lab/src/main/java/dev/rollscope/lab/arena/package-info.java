/** The game: two teams of heroes and minions in a top-down arena, with its bots and the bugs that it can be given. */
@NullMarked
package dev.rollscope.lab.arena;

import org.jspecify.annotations.NullMarked;
