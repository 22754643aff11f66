/** Packets by link and channel, what the peers measured of the network, and the bursts of rollbacks that go with them. */
@NullMarked
package dev.rollscope.plugins.network.packets;

import org.jspecify.annotations.NullMarked;
