/** Frames compared between peers, and between passes. */
@NullMarked
package dev.rollscope.analysis.compare;

import org.jspecify.annotations.NullMarked;
