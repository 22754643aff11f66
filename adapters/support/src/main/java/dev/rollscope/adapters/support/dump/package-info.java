/** Parses states that a game printed as lines of text, which stay on disk until they are needed. */
@NullMarked
package dev.rollscope.adapters.support.dump;

import org.jspecify.annotations.NullMarked;
