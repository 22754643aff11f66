/** What the peers agree on before a match: netcode settings, players and replicated attributes. */
@NullMarked
package dev.rollscope.plugins.lab.netcode.config;

import org.jspecify.annotations.NullMarked;
