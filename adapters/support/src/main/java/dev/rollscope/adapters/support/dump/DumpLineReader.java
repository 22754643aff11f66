package dev.rollscope.adapters.support.dump;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.adapters.support.text.LogLine;
import dev.rollscope.adapters.support.text.LogLineReader;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reads the lines of a dump and decodes them as text. */
public final class DumpLineReader {
    private DumpLineReader() {}

    /** A byte that is not UTF-8 becomes U+FFFD, and any locale's minus sign a hyphen. */
    public static String text(LogLine line) {
        return DumpValueNormalizer.asciiMinus(new String(line.buffer(), line.from(), line.length(), UTF_8));
    }

    /** Whether it was decoded from bytes that are not UTF-8. */
    public static boolean isGarbled(String text) {
        return text.indexOf('\uFFFD') >= 0;
    }

    /** For a prefix in ASCII. */
    public static boolean startsWith(LogLine line, String prefix) {
        int same = 0;
        int most = Math.min(prefix.length(), line.length());
        while (same < most && line.buffer()[line.from() + same] == prefix.charAt(same)) {
            same++;
        }
        return same == prefix.length();
    }

    /** The first lines of a file that are not blank. */
    public static List<String> first(byte[] head, int count) {
        int start = LogLineReader.startOfText(head);
        int end = head.length;
        while (end > start && head[end - 1] == 0) {
            end--;
        }
        List<String> lines = new ArrayList<>();
        for (int stop = start; start < end && lines.size() < count; start = ++stop) {
            while (stop < end && head[stop] != '\n' && head[stop] != '\r') {
                stop++;
            }
            String line = DumpValueNormalizer.asciiMinus(new String(head, start, stop - start, UTF_8))
                    .stripTrailing();
            if (!line.isEmpty()) {
                lines.add(line);
            }
        }
        return lines;
    }

    /** Delivers a file's lines. Fails at a line that is too long. */
    public static void read(LogFile file, Reading reading, LogLineReader.Listener each) throws IOException {
        if (LogLineReader.hasOnlyCarriageReturns(file.head())) {
            throw new IOException(LogLineReader.CARRIAGE_RETURNS);
        }
        LogLineReader.read(file, reading, each);
    }
}
