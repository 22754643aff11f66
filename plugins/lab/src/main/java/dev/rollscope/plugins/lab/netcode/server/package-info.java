/** The server: it closes frames, relays them, runs the game too, and looks after players who drop. */
@NullMarked
package dev.rollscope.plugins.lab.netcode.server;

import org.jspecify.annotations.NullMarked;
