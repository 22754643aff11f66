/** Plays one match under several settings and tabulates the metrics. */
@NullMarked
package dev.rollscope.plugins.lab.compare;

import org.jspecify.annotations.NullMarked;
