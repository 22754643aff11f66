/** Things over time, ready to be asked one question per pixel. */
@NullMarked
package dev.rollscope.analysis.trace;

import org.jspecify.annotations.NullMarked;
