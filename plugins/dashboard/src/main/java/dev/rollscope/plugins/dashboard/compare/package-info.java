/** Two matches side by side, or a folder by build and platform. */
@NullMarked
package dev.rollscope.plugins.dashboard.compare;

import org.jspecify.annotations.NullMarked;
