/** One state of one peer. */
@NullMarked
package dev.rollscope.app.state;

import org.jspecify.annotations.NullMarked;
