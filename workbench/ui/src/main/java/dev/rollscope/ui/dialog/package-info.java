/** The command palette, the list of shortcuts, and the dialogs for files and for assigning logs. */
@NullMarked
package dev.rollscope.ui.dialog;

import org.jspecify.annotations.NullMarked;
