/** The tests that every adapter must pass. Extend {@link dev.rollscope.kit.AdapterKit}. */
@NullMarked
package dev.rollscope.kit;

import org.jspecify.annotations.NullMarked;
