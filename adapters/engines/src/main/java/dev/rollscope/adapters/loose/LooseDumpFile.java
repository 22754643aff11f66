package dev.rollscope.adapters.loose;

import dev.rollscope.model.PrintedFrameText;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.adapter.LogFile;
import org.jspecify.annotations.Nullable;

/**
 * One file.
 *
 * @param text null for JSON, which shows by itself whether it is whole
 * @param mixesIndents whether some lines are indented by tabs and others by spaces
 */
record LooseDumpFile(
        LogFile file,
        LooseDumpMetadata envelope,
        StateRef state,
        @Nullable PrintedFrameText text,
        boolean mixesIndents) {}
