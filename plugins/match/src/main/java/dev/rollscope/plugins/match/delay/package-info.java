/** Estimates a peer's rollbacks at other input delays. */
@NullMarked
package dev.rollscope.plugins.match.delay;

import org.jspecify.annotations.NullMarked;
