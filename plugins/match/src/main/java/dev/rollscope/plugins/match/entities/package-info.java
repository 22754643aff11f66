/** Finds the entities in a state, with their positions, names and owners. */
@NullMarked
package dev.rollscope.plugins.match.entities;

import org.jspecify.annotations.NullMarked;
