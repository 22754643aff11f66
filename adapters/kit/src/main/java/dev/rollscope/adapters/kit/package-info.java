/** The tests that every adapter must pass. Extend {@link dev.rollscope.adapters.kit.AdapterTestKit}. */
@NullMarked
package dev.rollscope.adapters.kit;

import org.jspecify.annotations.NullMarked;
