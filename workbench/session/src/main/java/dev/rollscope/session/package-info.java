/** Opens logs as sessions, follows live ones and loads plugin jars. */
@NullMarked
package dev.rollscope.session;

import org.jspecify.annotations.NullMarked;
