package dev.rollscope.adapters.support.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogLineReaderTest {
    @TempDir
    Path folder;

    private record Seen(long number, long offset, String text, boolean terminated) {}

    private List<Seen> read(String content) throws IOException {
        List<Seen> seen = new ArrayList<>();
        Reading reading = new Reading(List.of());
        try (LogFile file = LogFile.open(Files.writeString(folder.resolve("log"), content), 0)) {
            LogLineReader.read(file, reading, new LogLineReader.Listener() {
                @Override
                public void line(LogLine line) {
                    String text = new String(line.buffer(), line.from(), line.length(), UTF_8);
                    seen.add(new Seen(line.number(), line.offset(), text, line.terminated()));
                }

                @Override
                public void tooLong(long number) {
                    seen.add(new Seen(number, -1, "too long", true));
                }
            });
            assertThat(reading.bytesRead()).isEqualTo(file.size());
        }
        return seen;
    }

    @Test
    void passesOverMarksEndingsBlankLinesAndZeros() throws IOException {
        assertThat(read("\uFEFFone\r\n \r\n\ntwo" + "\0".repeat(600_000)))
                .containsExactly(new Seen(1, 3, "one", true), new Seen(4, 12, "two", false));
        assertThat(read("")).isEmpty();
        assertThat(read("\0\0")).isEmpty();
    }

    @Test
    void linesOfAnyLengthCrossChunks() throws IOException {
        Random random = new Random(1);
        StringBuilder content = new StringBuilder();
        List<Seen> expected = new ArrayList<>();
        for (int number = 1; number <= 200; number++) {
            String text = "x".repeat(random.nextInt(1 << random.nextInt(21))) + number;
            expected.add(new Seen(number, content.length(), text, true));
            content.append(text).append('\n');
        }
        assertThat(read(content.toString())).isEqualTo(expected);
    }

    @Test
    void aLinePastTheLimitIsSkipped() throws IOException {
        int length = LogLineReader.MAX_LINE_BYTES + 1;
        assertThat(read("x".repeat(length) + "\nnext\n"))
                .containsExactly(new Seen(1, -1, "too long", true), new Seen(2, length + 1, "next", true));
    }
}
