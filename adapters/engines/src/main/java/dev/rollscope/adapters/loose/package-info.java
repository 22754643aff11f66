/** Reads state dumps of no particular engine: JSON or indented text, one file for each peer and frame. */
@NullMarked
package dev.rollscope.adapters.loose;

import org.jspecify.annotations.NullMarked;
