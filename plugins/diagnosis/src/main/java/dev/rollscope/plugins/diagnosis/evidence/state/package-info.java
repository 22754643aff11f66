/** Evidence from the first states that differ, and from the peers' headers. */
@NullMarked
package dev.rollscope.plugins.diagnosis.evidence.state;

import org.jspecify.annotations.NullMarked;
