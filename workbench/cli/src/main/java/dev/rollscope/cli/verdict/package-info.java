/** Prints a verdict with its differences and causes, as text or JSON. */
@NullMarked
package dev.rollscope.cli.verdict;

import org.jspecify.annotations.NullMarked;
