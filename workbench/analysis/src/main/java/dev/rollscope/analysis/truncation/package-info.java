/** Takes out of the comparison what a cut-off log or its last predictions would explain. */
@NullMarked
package dev.rollscope.analysis.truncation;

import org.jspecify.annotations.NullMarked;
