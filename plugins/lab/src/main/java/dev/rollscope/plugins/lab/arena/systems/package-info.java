/** The arena's rules, as systems that run once on each frame. */
@NullMarked
package dev.rollscope.plugins.lab.arena.systems;

import org.jspecify.annotations.NullMarked;
