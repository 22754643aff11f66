package dev.rollscope.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.api.Terminal;
import dev.rollscope.session.Workbench;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What one command line did. */
public record CommandRun(int code, String out, String err) {
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    public static CommandRun of(Object... args) {
        return on(Workbench::load, args);
    }

    static CommandRun on(Supplier<Workbench> workbench, Object... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        List<String> words = Arrays.stream(args).map(Object::toString).toList();
        int code = Main.run(words, workbench, new Terminal(out, err, false)).number();
        return new CommandRun(code, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** In a process of its own, whose output goes through files in {@code scratch}. */
    static CommandRun process(ProcessBuilder builder, Path scratch) throws IOException, InterruptedException {
        Path out = Files.createTempFile(scratch, "out", "");
        Path err = Files.createTempFile(scratch, "err", "");
        int code = builder.redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start()
                .waitFor();
        return new CommandRun(code, Files.readString(out), Files.readString(err));
    }

    /** Single quotes stand for double ones. */
    static JsonNode expected(String json) {
        return parse(json.replace('\'', '"'));
    }

    static JsonNode parse(String json) {
        return JSON.readTree(json);
    }

    JsonNode json() {
        return parse(out);
    }

    void assertFails(String... words) {
        assertThat(code).as(err).isEqualTo(2);
        assertThat(out).isEmpty();
        assertThat(err).contains(words).doesNotContain("Exception");
    }
}
