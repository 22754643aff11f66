/** What grouping knows about one log or file: its name, extent and sampled content. */
@NullMarked
package dev.rollscope.analysis.grouping.logs;

import org.jspecify.annotations.NullMarked;
