package dev.rollscope.app.trace;

import java.util.List;

/** Prints a trace as its blocks come. */
sealed interface TracePrinter permits TraceText, TraceJson, TraceCsv {
    void print(List<Row> rows);

    default void finish() {}
}
