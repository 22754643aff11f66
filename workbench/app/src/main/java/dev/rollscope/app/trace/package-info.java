/** One attribute over time. */
@NullMarked
package dev.rollscope.app.trace;

import org.jspecify.annotations.NullMarked;
