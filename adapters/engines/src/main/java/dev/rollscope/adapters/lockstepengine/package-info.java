/** Reads the per-tick dumps of LockstepEngine's tutorial game. */
@NullMarked
package dev.rollscope.adapters.lockstepengine;

import org.jspecify.annotations.NullMarked;
