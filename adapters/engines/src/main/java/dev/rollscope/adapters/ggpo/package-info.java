/** GGPO's session logs and sync tests. A frame here is a saved state, which GGPO's input of the frame before led to. */
@NullMarked
package dev.rollscope.adapters.ggpo;

import org.jspecify.annotations.NullMarked;
