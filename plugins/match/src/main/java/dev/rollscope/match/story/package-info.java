/** What happened in a match, what one player saw instead, and why, in plain words. */
@NullMarked
package dev.rollscope.match.story;

import org.jspecify.annotations.NullMarked;
