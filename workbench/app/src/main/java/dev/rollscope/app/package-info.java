/** The entry point: from arguments to a command or the window, and from any failure to a sentence. */
@NullMarked
package dev.rollscope.app;

import org.jspecify.annotations.NullMarked;
