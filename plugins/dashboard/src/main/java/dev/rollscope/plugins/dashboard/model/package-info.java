/** Works out the figures that the Performance perspective shows, without any control. */
@NullMarked
package dev.rollscope.plugins.dashboard.model;

import org.jspecify.annotations.NullMarked;
