/** From recordings to a verdict. The window and the command line show these objects and compute nothing themselves. */
@NullMarked
package dev.rollscope.analysis;

import org.jspecify.annotations.NullMarked;
