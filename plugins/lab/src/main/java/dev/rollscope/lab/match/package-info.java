/** Puts the arena on the netcode and the netcode on a network, plays matches, and keeps its own account of them. */
@NullMarked
package dev.rollscope.lab.match;

import org.jspecify.annotations.NullMarked;
