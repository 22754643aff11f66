/** Resolves the peer and the frame that a network record refers to. */
@NullMarked
package dev.rollscope.plugins.network;

import org.jspecify.annotations.NullMarked;
