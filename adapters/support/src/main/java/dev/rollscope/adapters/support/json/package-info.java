/** Scans, digests and decodes JSON and printed numbers, without losing a digit. */
@NullMarked
package dev.rollscope.adapters.support.json;

import org.jspecify.annotations.NullMarked;
