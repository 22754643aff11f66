/** Goes through a folder of any size, a few matches at a time. */
@NullMarked
package dev.rollscope.session.batch;

import org.jspecify.annotations.NullMarked;
