/** Packets: their envelope, how inputs and frames are packed, and the channels that they take. */
@NullMarked
package dev.rollscope.plugins.lab.netcode.wire;

import org.jspecify.annotations.NullMarked;
