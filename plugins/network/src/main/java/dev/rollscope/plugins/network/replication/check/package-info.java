/** Checks that each update reached the peers that it was meant for, and no others. */
@NullMarked
package dev.rollscope.plugins.network.replication.check;

import org.jspecify.annotations.NullMarked;
