/** Tells what a file holds, and unpacks archives and compressed logs. */
@NullMarked
package dev.rollscope.session.unpack;

import org.jspecify.annotations.NullMarked;
