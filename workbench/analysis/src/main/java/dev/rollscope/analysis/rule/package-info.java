/** What a diagnosis rule is, and how the rules on the class path are run. */
@NullMarked
package dev.rollscope.analysis.rule;

import org.jspecify.annotations.NullMarked;
