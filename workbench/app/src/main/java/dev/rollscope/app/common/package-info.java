/** The options and the ways of printing that commands share. */
@NullMarked
package dev.rollscope.app.common;

import org.jspecify.annotations.NullMarked;
