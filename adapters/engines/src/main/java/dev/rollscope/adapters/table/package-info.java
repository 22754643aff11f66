/** Reads CSV and TSV tables with a frame column. */
@NullMarked
package dev.rollscope.adapters.table;

import org.jspecify.annotations.NullMarked;
