/** The files in which a team keeps its ignore rules, budgets and layouts. */
@NullMarked
package dev.rollscope.session.settings;

import org.jspecify.annotations.NullMarked;
