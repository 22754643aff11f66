/** What one peer did against its own clock. */
@NullMarked
package dev.rollscope.plugins.network.clock;

import org.jspecify.annotations.NullMarked;
