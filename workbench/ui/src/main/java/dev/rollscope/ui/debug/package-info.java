/** The Debug perspective, and the interfaces through which panels and tracks are added to it. */
@NullMarked
package dev.rollscope.ui.debug;

import org.jspecify.annotations.NullMarked;
