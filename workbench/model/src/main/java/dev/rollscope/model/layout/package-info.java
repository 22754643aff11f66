/** Field names for a game's own snapshot bytes. */
@NullMarked
package dev.rollscope.model.layout;

import org.jspecify.annotations.NullMarked;
