package dev.rollscope.adapters.support.dump;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rollscope.adapters.support.Line;
import dev.rollscope.adapters.support.LineReader;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Consumer;

/** Lines of a dump as text. */
public final class Lines {
    private Lines() {}

    public static String text(Line line) {
        return new String(line.buffer(), line.from(), line.length(), UTF_8);
    }

    /** For a prefix in ASCII. */
    public static boolean startsWith(Line line, String prefix) {
        int same = 0;
        int most = Math.min(prefix.length(), line.length());
        while (same < most && line.buffer()[line.from() + same] == prefix.charAt(same)) {
            same++;
        }
        return same == prefix.length();
    }

    /** The first lines of a file that are not blank. */
    public static List<String> first(byte[] head, int count) {
        int start = LineReader.startOfText(head);
        int end = head.length;
        while (end > start && head[end - 1] == 0) {
            end--;
        }
        return new String(head, start, end - start, UTF_8)
                .lines()
                .filter(line -> !line.isBlank())
                .map(String::stripTrailing)
                .limit(count)
                .toList();
    }

    /** Hands out a file's lines. A line past the limit ends the reading. */
    public static void read(LogFile file, Reading reading, Consumer<Line> each) throws IOException {
        try {
            LineReader.read(file, reading, listener(each));
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }

    static LineReader.Listener listener(Consumer<Line> each) {
        return new LineReader.Listener() {
            @Override
            public void line(Line line) {
                each.accept(line);
            }

            @Override
            public void tooLong(long number) {
                throw new UncheckedIOException(new IOException(LineReader.TOO_LONG + " (line " + number + ")"));
            }
        };
    }
}
