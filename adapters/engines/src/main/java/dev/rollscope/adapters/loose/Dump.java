package dev.rollscope.adapters.loose;

import dev.rollscope.adapters.support.dump.Passage;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.adapter.LogFile;
import org.jspecify.annotations.Nullable;

/** One file. {@code text} is null for JSON, which shows by itself whether it is whole. */
record Dump(
        LogFile file,
        Envelope envelope,
        StateRef state,
        @Nullable Passage text) {}
