/** Follows each update of a replicated attribute from where it was set to where it was applied, and judges what became of it. */
@NullMarked
package dev.rollscope.plugins.network.replication;

import org.jspecify.annotations.NullMarked;
