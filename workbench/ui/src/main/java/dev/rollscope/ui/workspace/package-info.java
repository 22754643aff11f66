/** What the window remembers: preferences, the panel layout, and each match's workspace. */
@NullMarked
package dev.rollscope.ui.workspace;

import org.jspecify.annotations.NullMarked;
