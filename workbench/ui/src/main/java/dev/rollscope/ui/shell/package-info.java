/** The main window: its bars, tabs and start page. */
@NullMarked
package dev.rollscope.ui.shell;

import org.jspecify.annotations.NullMarked;
