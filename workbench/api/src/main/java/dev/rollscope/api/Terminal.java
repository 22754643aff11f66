package dev.rollscope.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.model.PluginApi;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.Writer;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a command writes, in UTF-8. Every line is made {@link #printable}, since any text may come from a log. */
@PluginApi
public final class Terminal {
    private final Writer out;
    private final PrintStream err;
    private final boolean coloured;
    private @Nullable IOException failure;

    public enum Tone {
        GOOD("1;32"),
        BAD("1;31"),
        UNSURE("1;33"),
        HEADING("1"),
        ASIDE("2");

        private final String ansi;

        Tone(String ansi) {
            this.ansi = ansi;
        }
    }

    public Terminal(OutputStream out, OutputStream err, boolean coloured) {
        this.out = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
        this.err = new PrintStream(err, true, UTF_8);
        this.coloured = coloured;
    }

    public void line(String text) {
        write(printable(text));
    }

    public void line(Tone tone, String text) {
        write(coloured ? "\033[" + tone.ansi + "m" + printable(text) + "\033[0m" : printable(text));
    }

    /** A line on standard error. */
    public void note(String text) {
        flush();
        err.print(printable(text) + "\n");
    }

    private void write(String line) {
        try {
            if (failure == null) {
                out.append(line).append('\n');
            }
        } catch (IOException e) {
            failure = e;
        }
    }

    public void flush() {
        try {
            if (failure == null) {
                out.flush();
            }
        } catch (IOException e) {
            failure = e;
        }
    }

    /** The failure that ended standard output. Later lines are dropped, so a long listing may as well stop. */
    public Optional<IOException> failure() {
        return Optional.ofNullable(failure);
    }

    /** Escapes control characters, which could steer a terminal. The escapes are JSON's, so JSON stays valid. */
    public static String printable(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        text.codePoints().forEach(c -> {
            if (Character.isISOControl(c) || breaksOrReordersLines(c) || isNoCharacter(c)) {
                safe.append("\\u").append(HexFormat.of().toHexDigits((char) c));
            } else {
                safe.appendCodePoint(c);
            }
        });
        return safe.toString();
    }

    private static boolean breaksOrReordersLines(int c) {
        return (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    }

    /** UTF-8 cannot encode half of a surrogate pair, and XML also forbids U+FFFE and U+FFFF. */
    private static boolean isNoCharacter(int c) {
        return Character.getType(c) == Character.SURROGATE || c == 0xFFFE || c == 0xFFFF;
    }
}
