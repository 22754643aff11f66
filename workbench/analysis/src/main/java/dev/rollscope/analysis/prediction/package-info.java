/** One peer's input predictions, how late the real inputs came, and its ring buffers. */
@NullMarked
package dev.rollscope.analysis.prediction;

import org.jspecify.annotations.NullMarked;
