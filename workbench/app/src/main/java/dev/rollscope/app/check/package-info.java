/** The {@code check} command, which validates logs and says what more they could hold. */
@NullMarked
package dev.rollscope.app.check;

import org.jspecify.annotations.NullMarked;
