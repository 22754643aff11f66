/** One peer on its own: its frames, which are settled, its rollbacks, guesses and rings. */
@NullMarked
package dev.rollscope.analysis.peer;

import org.jspecify.annotations.NullMarked;
