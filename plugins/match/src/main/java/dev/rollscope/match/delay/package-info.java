/** What a peer's rollbacks would have been at another input delay. */
@NullMarked
package dev.rollscope.match.delay;

import org.jspecify.annotations.NullMarked;
