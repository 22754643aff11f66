/** Places one peer's passes, inputs and packets on its own wall clock. */
@NullMarked
package dev.rollscope.plugins.network.clock;

import org.jspecify.annotations.NullMarked;
