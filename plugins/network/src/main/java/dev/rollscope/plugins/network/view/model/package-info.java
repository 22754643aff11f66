/** The state that the panels of the Network perspective share. */
@NullMarked
package dev.rollscope.plugins.network.view.model;

import org.jspecify.annotations.NullMarked;
