/** Exact values, and the paths and patterns that address them. */
@NullMarked
package dev.rollscope.model.value;

import org.jspecify.annotations.NullMarked;
