/** What the formats that dump states as text share: passages of a file, outlines, and names as peers and frames. */
@NullMarked
package dev.rollscope.adapters.support.dump;

import org.jspecify.annotations.NullMarked;
