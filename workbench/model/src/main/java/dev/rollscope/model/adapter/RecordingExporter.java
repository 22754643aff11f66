package dev.rollscope.model.adapter;

import dev.rollscope.model.PluginApi;
import dev.rollscope.model.Problem;
import dev.rollscope.model.Recording;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;

/** Writes recordings in a format that reads back. Found through {@link java.util.ServiceLoader}; stateless. */
@PluginApi
public interface RecordingExporter {
    /**
     * Appends one recording, header included. It must have no patched states and no {@code Outcome} events.
     *
     * @param unread what could not be read of the original logs, by name, with the cause; the copy keeps this, so that
     *     it is not wrongly called in sync
     * @return the problems of states and details that could not be read, and were left out
     */
    List<Problem> write(Recording recording, Map<String, String> unread, Writer out) throws IOException;
}
