/** Evidence from the inputs that each peer simulated with. */
@NullMarked
package dev.rollscope.plugins.diagnosis.evidence.input;

import org.jspecify.annotations.NullMarked;
