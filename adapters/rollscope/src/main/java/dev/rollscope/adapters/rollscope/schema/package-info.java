/** The native log's record types and fields, and the shape of each field's value. */
@NullMarked
package dev.rollscope.adapters.rollscope.schema;

import org.jspecify.annotations.NullMarked;
