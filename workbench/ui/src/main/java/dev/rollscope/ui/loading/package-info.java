/** Reads logs in the background, follows live ones, and decides which match is shown. */
@NullMarked
package dev.rollscope.ui.loading;

import org.jspecify.annotations.NullMarked;
