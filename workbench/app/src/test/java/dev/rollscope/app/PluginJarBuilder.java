package dev.rollscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Builds a plugin's jar as docs/plugins.md does. */
public final class PluginJarBuilder {
    public static final Path EXAMPLE = Path.of(System.getProperty("rollscope.root"), "plugins/example/src/main");

    private PluginJarBuilder() {}

    /** {@code source} holds the folders java and resources. The classes are left beside the jar. */
    public static void build(Path source, Path jar) throws IOException {
        Path classes = Path.of(jar + "-classes");
        try (Stream<Path> files = Files.walk(source.resolve("java"))) {
            Stream<Object> options =
                    Stream.of("-proc:none", "-d", classes, "-cp", System.getProperty("java.class.path"));
            tool(
                    "javac",
                    Stream.concat(options, files.filter(Files::isRegularFile)).toArray());
        }
        tool("jar", "--create", "--file", jar, "-C", classes, ".", "-C", source.resolve("resources"), ".");
    }

    static void tool(String name, Object... arguments) {
        String[] words = Stream.of(arguments).map(Object::toString).toArray(String[]::new);
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, words))
                .isZero();
    }
}
