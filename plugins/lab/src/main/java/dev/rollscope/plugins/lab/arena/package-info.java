/** The lab's game as the netcode sees it, with its bots, snapshot savers and scoreboard. */
@NullMarked
package dev.rollscope.plugins.lab.arena;

import org.jspecify.annotations.NullMarked;
