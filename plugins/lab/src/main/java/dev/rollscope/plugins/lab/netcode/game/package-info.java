/** What a game implements to run on the netcode, and the tools that it is given. */
@NullMarked
package dev.rollscope.plugins.lab.netcode.game;

import org.jspecify.annotations.NullMarked;
