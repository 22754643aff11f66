/** Plays a lab match in real time over UDP, with a process for each peer. */
@NullMarked
package dev.rollscope.plugins.lab.match.udp;

import org.jspecify.annotations.NullMarked;
