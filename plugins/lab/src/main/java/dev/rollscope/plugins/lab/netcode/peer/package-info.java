/** What a client and the server have in common: running the game, links, replication and the log. */
@NullMarked
package dev.rollscope.plugins.lab.netcode.peer;

import org.jspecify.annotations.NullMarked;
