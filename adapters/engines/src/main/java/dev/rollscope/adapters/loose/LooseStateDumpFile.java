package dev.rollscope.adapters.loose;

import dev.rollscope.model.StateRef;
import dev.rollscope.model.adapter.LogFile;

/**
 * One indexed dump, JSON or text.
 *
 * @param mixesIndents whether some lines are indented by tabs and others by spaces
 */
record LooseStateDumpFile(LogFile file, LooseStateDumpMetadata metadata, StateRef state, boolean mixesIndents) {}
