/** The only code that writes, replaces or deletes a file that a user can see. */
@NullMarked
package dev.rollscope.session.output;

import org.jspecify.annotations.NullMarked;
