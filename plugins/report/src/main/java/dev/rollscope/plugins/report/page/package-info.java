/** The sections of the HTML report. */
@NullMarked
package dev.rollscope.plugins.report.page;

import org.jspecify.annotations.NullMarked;
