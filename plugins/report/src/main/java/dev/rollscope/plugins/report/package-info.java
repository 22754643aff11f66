/** One match as a self-contained HTML page. */
@NullMarked
package dev.rollscope.plugins.report;

import org.jspecify.annotations.NullMarked;
