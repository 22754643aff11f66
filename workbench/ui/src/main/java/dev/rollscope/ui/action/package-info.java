/** The table of everything that a user can do, with its keys. */
@NullMarked
package dev.rollscope.ui.action;

import org.jspecify.annotations.NullMarked;
