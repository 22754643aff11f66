/** Finds the source lines of a traced call in the user's project, and opens them in an editor. */
@NullMarked
package dev.rollscope.session.source;

import org.jspecify.annotations.NullMarked;
