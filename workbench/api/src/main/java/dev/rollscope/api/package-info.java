/** What a plugin's command implements, and what it is handed. */
@NullMarked
package dev.rollscope.api;

import org.jspecify.annotations.NullMarked;
