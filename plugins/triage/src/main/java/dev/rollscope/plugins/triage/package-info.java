/** Many matches at once: their verdicts, with desyncs grouped by signature. */
@NullMarked
package dev.rollscope.plugins.triage;

import org.jspecify.annotations.NullMarked;
