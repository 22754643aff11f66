/** The {@code lab} command. */
@NullMarked
package dev.rollscope.lab.cli;

import org.jspecify.annotations.NullMarked;
