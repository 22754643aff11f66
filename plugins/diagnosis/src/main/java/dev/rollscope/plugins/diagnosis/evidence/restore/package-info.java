/** Evidence from restored snapshots and resimulated frames. */
@NullMarked
package dev.rollscope.plugins.diagnosis.evidence.restore;

import org.jspecify.annotations.NullMarked;
