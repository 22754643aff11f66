/** The {@code replay} command. */
@NullMarked
package dev.rollscope.plugins.replay.cli;

import org.jspecify.annotations.NullMarked;
