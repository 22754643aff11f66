/** The triage command and its reports. */
@NullMarked
package dev.rollscope.plugins.triage.cli;

import org.jspecify.annotations.NullMarked;
