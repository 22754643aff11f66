/** The options and the ways of printing that commands share. */
@NullMarked
package dev.rollscope.api.cli;

import org.jspecify.annotations.NullMarked;
