/** One rule for each thing that is worth knowing about a match and is no cause. */
@NullMarked
package dev.rollscope.plugins.diagnosis.findings;

import org.jspecify.annotations.NullMarked;
