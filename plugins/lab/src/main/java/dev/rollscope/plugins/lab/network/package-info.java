/** A network emulator for datagrams between players and a server. It knows nothing of what they carry. */
@NullMarked
package dev.rollscope.plugins.lab.network;

import org.jspecify.annotations.NullMarked;
