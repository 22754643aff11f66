/** The Performance perspective, with its toolbar and its budget editor. */
@NullMarked
package dev.rollscope.plugins.dashboard;

import org.jspecify.annotations.NullMarked;
