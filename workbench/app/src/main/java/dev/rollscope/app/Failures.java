package dev.rollscope.app;

import dev.rollscope.api.UserException;
import java.io.PrintWriter;
import java.io.StringWriter;

/** Puts whatever stopped a command into words. */
final class Failures {
    private Failures() {}

    static String explain(Throwable failure) {
        if (failure instanceof UserException) {
            return String.valueOf(failure.getMessage());
        }
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof OutOfMemoryError) {
                long megabytes = Runtime.getRuntime().maxMemory() >> 20;
                return "Out of memory with a heap of " + megabytes + " MB. Raise it, as with ROLLSCOPE_OPTS=-Xmx"
                        + Math.ceilDiv(2 * megabytes, 1024) + "g.";
            }
        }
        if (Boolean.getBoolean("rollscope.debug")) {
            StringWriter trace = new StringWriter();
            failure.printStackTrace(new PrintWriter(trace));
            return trace.toString().replace("\t", "    ");
        }
        return "Rollscope itself failed (" + failure + "). ROLLSCOPE_OPTS=-Drollscope.debug=true shows where.";
    }
}
