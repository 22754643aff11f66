/** What a track of a timeline implements, and what it paints with. */
@NullMarked
package dev.rollscope.ui.track;

import org.jspecify.annotations.NullMarked;
