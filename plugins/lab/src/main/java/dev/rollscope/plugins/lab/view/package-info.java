/** The Lab perspective. */
@NullMarked
package dev.rollscope.plugins.lab.view;

import org.jspecify.annotations.NullMarked;
