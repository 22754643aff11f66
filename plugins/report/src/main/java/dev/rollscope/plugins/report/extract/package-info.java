/** What a game needs to replay a frame: the last agreed state and the real inputs since. */
@NullMarked
package dev.rollscope.plugins.report.extract;

import org.jspecify.annotations.NullMarked;
