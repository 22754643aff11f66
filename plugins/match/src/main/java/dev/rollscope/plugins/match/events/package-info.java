/** Game events and position corrections, and what each rollback did to them. */
@NullMarked
package dev.rollscope.plugins.match.events;

import org.jspecify.annotations.NullMarked;
