package dev.rollscope.recorder;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Objects;

/** The calls that have been traced since the last pass, as the text of {@code probes}. */
final class CallTraceBuffer {
    /** The same on every peer, so that equal calls always give equal traces. */
    private static final int MAX_CALLS = 65536;

    private static final long MIXER = 0x9E3779B97F4A7C15L;
    private static final MathContext FLOAT_DIGITS = new MathContext(9);
    private static final MathContext DOUBLE_DIGITS = new MathContext(17);

    private final RecordByteBuffer text = new RecordByteBuffer();
    private final RecordByteBuffer probes = new RecordByteBuffer();
    private int count;
    private long laterCalls;
    private boolean spoiled;

    /** Such as {@code com/example/Fx.java:88}, for the method that is this many calls above the one that asks. */
    static String site(int callsAbove) {
        return StackWalker.getInstance()
                .walk(frames -> frames.skip(callsAbove + 1L).findFirst())
                .map(frame -> {
                    String type = frame.getClassName().replace('.', '/');
                    int name = type.lastIndexOf('/') + 1;
                    return type.substring(0, name)
                            + Objects.requireNonNullElse(frame.getFileName(), type.substring(name)) + ":"
                            + Math.max(0, frame.getLineNumber());
                })
                .orElse("unknown");
    }

    void add(String site, long value) {
        if (beginCall(site, value)) {
            text.appendNumber(value);
            text.append(']');
        }
    }

    /** With a fixed number of digits, because those of {@code toString} changed in JDK 19. */
    void addReal(String site, double value, boolean single) {
        if (beginCall(site, Double.doubleToLongBits(value))) {
            String digits = value == 0 || !Double.isFinite(value)
                    ? Double.toString(value)
                    : new BigDecimal(value, single ? FLOAT_DIGITS : DOUBLE_DIGITS).toString();
            text.append('"');
            text.append(digits);
            text.append(Double.isFinite(value) && !digits.contains(".") && !digits.contains("E") ? ".0\"]" : "\"]");
        }
    }

    /** Writes the site. Past the limit it only adds the call to a digest, and returns false. */
    private boolean beginCall(String site, long bits) {
        if (count == MAX_CALLS) {
            long mixed = (((laterCalls + site.hashCode()) * MIXER) ^ bits) * MIXER;
            laterCalls = (mixed ^ (mixed >>> 32)) | 1;
            return false;
        }
        text.append(count++ > 0 ? ",[\"" : "[\"");
        for (int at = 0; at < site.length(); at++) {
            text.appendEscaped(site.charAt(at));
        }
        text.append("\",");
        return true;
    }

    /** The next pass gets no trace, since a wrong one would mislead. */
    void spoil() {
        spoiled = true;
    }

    void forget() {
        text.clear();
        count = 0;
        laterCalls = 0;
        spoiled = false;
    }

    void endPass(boolean traced) {
        probes.clear();
        if (traced && !spoiled) {
            probes.append(",\"probes\":[");
            probes.append(text.bytes(), 0, text.length());
            if (laterCalls != 0) {
                probes.append(",[\"later calls\",\"");
                probes.appendHex(laterCalls, 16);
                probes.append("\"]");
            }
            probes.append(']');
        }
        forget();
    }

    /** The last pass's field. It is empty if that pass was not traced. */
    RecordByteBuffer probes() {
        return probes;
    }
}
