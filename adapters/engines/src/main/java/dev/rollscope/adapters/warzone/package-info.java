/** Reads the desync logs of Warzone 2100. */
@NullMarked
package dev.rollscope.adapters.warzone;

import org.jspecify.annotations.NullMarked;
