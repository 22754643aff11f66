package dev.rollscope.model.adapter;

import dev.rollscope.model.Problem;
import dev.rollscope.model.Recording;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;

/** Writes the native log. Found through {@link java.util.ServiceLoader}; stateless. */
public interface RecordingExporter {
    /**
     * Appends one recording, from its header on. Its states are whole, and its events include no outcome.
     *
     * @param unread what the original logs held and this one cannot, by name, each with the cause; a reader of the copy
     *     must know of it before it says "in sync"
     * @return the problems of states and details that could not be read, and were left out
     */
    List<Problem> write(Recording recording, Map<String, String> unread, Writer out) throws IOException;
}
