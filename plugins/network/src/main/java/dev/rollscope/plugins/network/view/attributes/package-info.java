/** The Replicated attributes page: the attribute list, its tracks, updates and lag. */
@NullMarked
package dev.rollscope.plugins.network.view.attributes;

import org.jspecify.annotations.NullMarked;
