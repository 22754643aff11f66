/** Finds the logs at the paths that a user gives. */
@NullMarked
package dev.rollscope.session.discovery;

import org.jspecify.annotations.NullMarked;
