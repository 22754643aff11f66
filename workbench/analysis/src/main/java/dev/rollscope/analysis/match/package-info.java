/** Which recordings are which peer of which match. */
@NullMarked
package dev.rollscope.analysis.match;

import org.jspecify.annotations.NullMarked;
