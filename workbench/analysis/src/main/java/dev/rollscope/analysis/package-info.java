/** The result of analysing a match: its verdict, divergence, causes and findings. */
@NullMarked
package dev.rollscope.analysis;

import org.jspecify.annotations.NullMarked;
