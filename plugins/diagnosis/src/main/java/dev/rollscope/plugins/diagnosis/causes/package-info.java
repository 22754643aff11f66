/** One rule for each cause of a desync. None knows the field names of any game. */
@NullMarked
package dev.rollscope.plugins.diagnosis.causes;

import org.jspecify.annotations.NullMarked;
