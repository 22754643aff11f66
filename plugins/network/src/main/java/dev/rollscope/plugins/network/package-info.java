/** What the packets and the replicated attributes have in common: who a log means, and which frame its writer had reached. */
@NullMarked
package dev.rollscope.plugins.network;

import org.jspecify.annotations.NullMarked;
