/** The window: its frame, and the perspectives that plug into it. */
@NullMarked
package dev.rollscope.ui;

import org.jspecify.annotations.NullMarked;
