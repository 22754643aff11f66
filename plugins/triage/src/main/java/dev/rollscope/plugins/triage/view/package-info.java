/** The Triage perspective. */
@NullMarked
package dev.rollscope.plugins.triage.view;

import org.jspecify.annotations.NullMarked;
