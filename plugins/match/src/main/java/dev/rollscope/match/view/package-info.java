/** The panels of the Match perspective, and the state that they share. */
@NullMarked
package dev.rollscope.match.view;

import org.jspecify.annotations.NullMarked;
