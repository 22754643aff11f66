package dev.rollscope.session.output;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rollscope.model.PluginApi;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/**
 * A kind of file that Rollscope writes.
 *
 * @param name with its article, such as "a report"
 * @param isLog whether Rollscope reads such a file as a log
 */
@PluginApi
public record OutputFileKind(String name, boolean isLog, Signature signature) {
    private static final int HEAD_BYTES = 64 << 10;

    /** For content that has no room for a signature, such as CSV. */
    public static final Signature UNSIGNED = _ -> false;

    /** Tells from a file's content whether Rollscope wrote it as this kind. */
    public interface Signature {
        boolean isIn(Path file) throws IOException;

        /** A file that cannot be read is not known to be Rollscope's. */
        default boolean matches(Path file) {
            try {
                return isIn(file);
            } catch (IOException _) {
                return false;
            }
        }
    }

    /** Matches a regular expression against a file's first bytes, read as Latin-1. */
    public static Signature startsWith(String regex) {
        return file -> {
            // Opening a pipe would wait for a writer.
            if (!Files.isRegularFile(file)) {
                return false;
            }
            try (InputStream in = Files.newInputStream(file)) {
                return startsWith(regex, in);
            }
        };
    }

    public static boolean startsWith(String regex, InputStream in) throws IOException {
        return Pattern.compile(regex, Pattern.DOTALL)
                .matcher(new String(in.readNBytes(HEAD_BYTES), ISO_8859_1))
                .lookingAt();
    }
}
