/** Plays lab matches on the network emulator, and keeps their results apart from their logs. */
@NullMarked
package dev.rollscope.plugins.lab.match;

import org.jspecify.annotations.NullMarked;
