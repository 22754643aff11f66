/** What one peer recorded of a match: passes, inputs, events and problems, in a form that knows no log format. */
@NullMarked
package dev.rollscope.model;

import org.jspecify.annotations.NullMarked;
