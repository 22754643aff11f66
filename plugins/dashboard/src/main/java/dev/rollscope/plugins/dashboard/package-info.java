/** The Performance perspective, with its toolbar, tiles and budget editor. */
@NullMarked
package dev.rollscope.plugins.dashboard;

import org.jspecify.annotations.NullMarked;
