/** Compares all the frames of a match, and sets aside the differences that logging explains. */
@NullMarked
package dev.rollscope.analysis.compare.scan;

import org.jspecify.annotations.NullMarked;
