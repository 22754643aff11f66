/** A match from one peer's point of view: the entities on any frame, and where that peer saw them. */
@NullMarked
package dev.rollscope.plugins.match.scene;

import org.jspecify.annotations.NullMarked;
