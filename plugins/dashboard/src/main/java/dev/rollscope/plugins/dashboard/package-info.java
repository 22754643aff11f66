/** The Performance perspective. */
@NullMarked
package dev.rollscope.plugins.dashboard;

import org.jspecify.annotations.NullMarked;
