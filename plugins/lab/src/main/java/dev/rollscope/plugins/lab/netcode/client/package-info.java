/** The client: it sends inputs, predicts, rolls back, keeps pace with the server and reconnects. */
@NullMarked
package dev.rollscope.plugins.lab.netcode.client;

import org.jspecify.annotations.NullMarked;
