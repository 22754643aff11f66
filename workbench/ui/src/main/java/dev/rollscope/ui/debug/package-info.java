/** The Debug perspective, for developers. */
@NullMarked
package dev.rollscope.ui.debug;

import org.jspecify.annotations.NullMarked;
