/** What the user has made of a match, and keeping it. */
@NullMarked
package dev.rollscope.ui.workspace;

import org.jspecify.annotations.NullMarked;
