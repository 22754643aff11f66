/** The Replay perspective and its actions, which find the cause of a desync in the window. */
@NullMarked
package dev.rollscope.plugins.replay.view;

import org.jspecify.annotations.NullMarked;
