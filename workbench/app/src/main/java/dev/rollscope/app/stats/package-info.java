/** The {@code stats} command, which prints each peer's figures and checks them against a budget. */
@NullMarked
package dev.rollscope.app.stats;

import org.jspecify.annotations.NullMarked;
