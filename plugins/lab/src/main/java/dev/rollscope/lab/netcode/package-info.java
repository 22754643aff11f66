/** Server-relayed lockstep with prediction and rollback: what a game implements, and what it is given. */
@NullMarked
package dev.rollscope.lab.netcode;

import org.jspecify.annotations.NullMarked;
