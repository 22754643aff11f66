/** The Lab perspective. */
@NullMarked
package dev.rollscope.lab.view;

import org.jspecify.annotations.NullMarked;
