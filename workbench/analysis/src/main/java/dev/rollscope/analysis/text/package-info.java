/** Wording shared by the window and the command line. */
@NullMarked
package dev.rollscope.analysis.text;

import org.jspecify.annotations.NullMarked;
