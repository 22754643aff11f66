/** Workspace files, which the window saves and every command opens. */
@NullMarked
package dev.rollscope.session.workspace;

import org.jspecify.annotations.NullMarked;
