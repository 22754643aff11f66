/** The updates of replicated attributes, traced from where each was set to where it was applied. */
@NullMarked
package dev.rollscope.plugins.network.replication;

import org.jspecify.annotations.NullMarked;
