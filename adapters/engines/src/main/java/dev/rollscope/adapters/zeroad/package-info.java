/** Reads 0 A.D.'s commands, hashes and state dumps. */
@NullMarked
package dev.rollscope.adapters.zeroad;

import org.jspecify.annotations.NullMarked;
