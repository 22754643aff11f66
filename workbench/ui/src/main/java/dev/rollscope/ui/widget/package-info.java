/** Small controls that the views share. */
@NullMarked
package dev.rollscope.ui.widget;

import org.jspecify.annotations.NullMarked;
