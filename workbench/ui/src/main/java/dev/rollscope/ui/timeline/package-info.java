/** Tracks along the frame axis, painted at one question per pixel column. */
@NullMarked
package dev.rollscope.ui.timeline;

import org.jspecify.annotations.NullMarked;
