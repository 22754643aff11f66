/** Reads Slippi replays of Super Smash Bros. Melee. A player's id is their port, from 1. */
@NullMarked
package dev.rollscope.adapters.slippi;

import org.jspecify.annotations.NullMarked;
