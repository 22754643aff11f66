/** What the Performance perspective shows, worked out without JavaFX. */
@NullMarked
package dev.rollscope.plugins.dashboard.model;

import org.jspecify.annotations.NullMarked;
