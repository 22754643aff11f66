/** The state diff of one frame, which the window, the text, the JSON and the HTML report all render. */
@NullMarked
package dev.rollscope.analysis.statediff;

import org.jspecify.annotations.NullMarked;
