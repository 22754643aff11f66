/** The state and the small controls that the panels of the Match perspective share. */
@NullMarked
package dev.rollscope.plugins.match.viewmodel;

import org.jspecify.annotations.NullMarked;
