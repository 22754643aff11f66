/** The diff command: the verdict on one match, as text or JSON. */
@NullMarked
package dev.rollscope.app.diff;

import org.jspecify.annotations.NullMarked;
