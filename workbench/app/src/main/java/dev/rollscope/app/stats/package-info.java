/** Each peer's figures. */
@NullMarked
package dev.rollscope.app.stats;

import org.jspecify.annotations.NullMarked;
