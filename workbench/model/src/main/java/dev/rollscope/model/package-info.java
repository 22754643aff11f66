/** What one peer recorded, in a form that knows no log format. */
@NullMarked
package dev.rollscope.model;

import org.jspecify.annotations.NullMarked;
