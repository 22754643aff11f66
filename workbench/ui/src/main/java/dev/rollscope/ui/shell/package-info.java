/** What surrounds the perspectives: bars, the start page, and opening logs. */
@NullMarked
package dev.rollscope.ui.shell;

import org.jspecify.annotations.NullMarked;
