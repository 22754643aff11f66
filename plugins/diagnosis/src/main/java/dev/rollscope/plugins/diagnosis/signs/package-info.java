/** What the logs show around the first difference, worked out once for all the rules that read it. */
@NullMarked
package dev.rollscope.plugins.diagnosis.signs;

import org.jspecify.annotations.NullMarked;
