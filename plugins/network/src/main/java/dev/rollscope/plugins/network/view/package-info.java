/** The Network perspective. */
@NullMarked
package dev.rollscope.plugins.network.view;

import org.jspecify.annotations.NullMarked;
