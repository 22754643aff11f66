/** Reads raw binary snapshots, one file for each frame, and the layout file that describes them. */
@NullMarked
package dev.rollscope.adapters.snapshots;

import org.jspecify.annotations.NullMarked;
