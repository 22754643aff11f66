/** Append-only columns: one writer, any number of immutable snapshots. */
@NullMarked
package dev.rollscope.model.column;

import org.jspecify.annotations.NullMarked;
