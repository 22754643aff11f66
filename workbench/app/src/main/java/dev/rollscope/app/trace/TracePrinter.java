package dev.rollscope.app.trace;

import java.util.List;

/** Prints a trace as its blocks come. */
sealed interface TracePrinter permits TraceTextPrinter, TraceJsonPrinter, TraceCsvPrinter {
    void print(List<TraceTableRow> rows);

    default void finish() {}
}
