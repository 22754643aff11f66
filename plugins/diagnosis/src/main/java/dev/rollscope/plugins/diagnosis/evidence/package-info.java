/** Finds which peers differ on the first differing frame; its subpackages gather the evidence that rules share. */
@NullMarked
package dev.rollscope.plugins.diagnosis.evidence;

import org.jspecify.annotations.NullMarked;
