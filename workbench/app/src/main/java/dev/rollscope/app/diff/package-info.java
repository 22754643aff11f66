/** The verdict on one match. */
@NullMarked
package dev.rollscope.app.diff;

import org.jspecify.annotations.NullMarked;
