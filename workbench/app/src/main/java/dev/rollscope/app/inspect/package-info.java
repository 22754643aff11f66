/** The commands that print logged states: one whole state, or one attribute over time. */
@NullMarked
package dev.rollscope.app.inspect;

import org.jspecify.annotations.NullMarked;
