/** The {@code lab} command. */
@NullMarked
package dev.rollscope.plugins.lab.cli;

import org.jspecify.annotations.NullMarked;
