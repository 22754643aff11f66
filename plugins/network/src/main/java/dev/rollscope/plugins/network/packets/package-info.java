/** Counts packets by link and channel, and finds bursts of rollbacks. */
@NullMarked
package dev.rollscope.plugins.network.packets;

import org.jspecify.annotations.NullMarked;
