/** The Packets page: channel tracks, link statistics and the wall clock. */
@NullMarked
package dev.rollscope.plugins.network.view.packets;

import org.jspecify.annotations.NullMarked;
