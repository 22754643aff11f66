/** The options, tables and JSON layout that commands share. */
@NullMarked
package dev.rollscope.cli;

import org.jspecify.annotations.NullMarked;
