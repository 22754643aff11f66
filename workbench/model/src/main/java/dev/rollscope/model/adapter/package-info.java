/** The contract between Rollscope and the reader of a log format. */
@NullMarked
package dev.rollscope.model.adapter;

import org.jspecify.annotations.NullMarked;
