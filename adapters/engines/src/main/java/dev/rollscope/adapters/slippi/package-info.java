/** Slippi replays of Super Smash Bros. Melee. Players go by their ports, from 1. */
@NullMarked
package dev.rollscope.adapters.slippi;

import org.jspecify.annotations.NullMarked;
