/** The one cache with a bounded size, which every module uses. */
@NullMarked
package dev.rollscope.model.cache;

import org.jspecify.annotations.NullMarked;
