/** Decides what the open ends of logs leave in doubt, by comparing them with the other peers. */
@NullMarked
package dev.rollscope.analysis.cut;

import org.jspecify.annotations.NullMarked;
