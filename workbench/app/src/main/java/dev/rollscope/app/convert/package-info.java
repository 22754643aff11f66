/** The {@code convert} command. */
@NullMarked
package dev.rollscope.app.convert;

import org.jspecify.annotations.NullMarked;
