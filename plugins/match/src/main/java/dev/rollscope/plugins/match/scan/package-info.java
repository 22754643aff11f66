/** Scans a whole match for events and corrections, nearest the cursor first. */
@NullMarked
package dev.rollscope.plugins.match.scan;

import org.jspecify.annotations.NullMarked;
