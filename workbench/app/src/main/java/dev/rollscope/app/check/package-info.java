/** The {@code check} command. */
@NullMarked
package dev.rollscope.app.check;

import org.jspecify.annotations.NullMarked;
