/** The perspectives, actions and exports that a plugin can add to the window. */
@NullMarked
package dev.rollscope.ui;

import org.jspecify.annotations.NullMarked;
