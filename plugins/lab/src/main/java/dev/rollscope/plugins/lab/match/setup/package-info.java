/** The settings of a lab match, and the faults that can be planted in it. */
@NullMarked
package dev.rollscope.plugins.lab.match.setup;

import org.jspecify.annotations.NullMarked;
