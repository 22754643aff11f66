/** The budget in force, and its editor. */
@NullMarked
package dev.rollscope.plugins.dashboard.budget;

import org.jspecify.annotations.NullMarked;
