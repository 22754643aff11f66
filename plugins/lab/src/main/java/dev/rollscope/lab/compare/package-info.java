/** One match under several settings, as a table of figures. */
@NullMarked
package dev.rollscope.lab.compare;

import org.jspecify.annotations.NullMarked;
