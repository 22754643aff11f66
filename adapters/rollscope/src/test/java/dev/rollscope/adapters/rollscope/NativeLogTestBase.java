package dev.rollscope.adapters.rollscope;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.model.Event;
import dev.rollscope.model.Recording;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.model.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Reads logs written in the test. For legibility they are written with single quotes. */
abstract class NativeLogTestBase {
    @TempDir
    Path folder;

    Reading reading;
    private LogFile file;

    static byte[] bytes(String text) {
        return text.replace('\'', '"').getBytes(UTF_8);
    }

    static String json(Value value) {
        return JsonPrinter.text(value).replace('"', '\'');
    }

    Path path() {
        return folder.resolve("ann.jsonl");
    }

    List<Recording> readBytes(byte[] content, String... ignored) throws IOException {
        close();
        file = LogFile.open(Files.write(path(), content), 0);
        reading = new Reading(Stream.of(ignored).map(PathPattern::parse).toList());
        new NativeLogAdapter().read(List.of(file), reading);
        return reading.recordings();
    }

    List<Recording> readAll(String... lines) throws IOException {
        return readBytes(bytes(String.join("\n", lines) + "\n"));
    }

    Recording read(String... lines) throws IOException {
        List<Recording> recordings = readAll(lines);
        assertThat(recordings).hasSize(1);
        return recordings.getFirst();
    }

    List<String> problems() {
        return reading.problems().stream()
                .map(problem -> problem.severity() + " " + problem.toString().replace('"', '\''))
                .toList();
    }

    static List<Long> frames(Recording recording) {
        return IntStream.range(0, recording.passes().size())
                .mapToObj(recording.passes()::frame)
                .toList();
    }

    static List<Event> events(Recording recording) {
        return recording.events().ofType(Event.class).toList();
    }

    @AfterEach
    void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }
}
