/** Puts a replay's outcome into words and files. */
@NullMarked
package dev.rollscope.plugins.replay.result;

import org.jspecify.annotations.NullMarked;
