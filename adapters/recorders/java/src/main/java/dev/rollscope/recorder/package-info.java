/** Writes the native log from a running game. It needs nothing but the JDK. */
@NullMarked
package dev.rollscope.recorder;

import org.jspecify.annotations.NullMarked;
