/** Reads OpenRA's sync reports. */
@NullMarked
package dev.rollscope.adapters.openra;

import org.jspecify.annotations.NullMarked;
