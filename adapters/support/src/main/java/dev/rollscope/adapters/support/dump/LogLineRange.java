package dev.rollscope.adapters.support.dump;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.rollscope.adapters.support.text.LogLine;
import dev.rollscope.adapters.support.text.LogLineReader;
import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.Value;
import java.io.IOException;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A range of lines in a file, which stays on disk until it is parsed.
 *
 * @param digest of the lines' text, whatever their endings
 * @param lines how many are not blank
 * @param terminated whether the last has its ending
 */
public record LogLineRange(
        LogFile file, long from, long to, long firstLine, int lines, boolean terminated, long digest) {
    /** The most text that one state may have. Decoded, it takes several times as much. */
    public static final int MAX_BYTES = 256 << 20;

    public static final String TOO_LARGE = "the state is larger than the limit of " + (MAX_BYTES >> 20) + " MB";

    public static final String CHANGED = "the file has changed since it was opened";

    private static final Hasher64 HASHER = Hashing.komihash5_0();

    public static String cannotReread(Exception e) {
        return "cannot be read again: " + Objects.toString(e.getMessage(), "the file is closed");
    }

    /** Takes every line from the first to the last. */
    public static final class Builder {
        private final LogFile file;
        private long digest;
        private long from;
        private long to;
        private long firstLine;
        private int lines;
        private boolean terminated;

        public Builder(LogFile file) {
            this.file = file;
        }

        public void add(LogLine line) {
            if (lines++ == 0) {
                from = line.offset();
                firstLine = line.number();
            }
            to = line.offset() + line.length();
            terminated = line.terminated();
            digest = HASHER.hashLongLongToLong(
                    digest, HASHER.hashBytesToLong(line.buffer(), line.from(), line.length()));
        }

        public LogLineRange build() {
            return new LogLineRange(file, from, to, firstLine, lines, terminated, digest);
        }
    }

    public int byteLength() {
        return Math.clamp(to - from, 0, MAX_BYTES);
    }

    /** Whether a blank line comes next. */
    public boolean endsBeforeBlankLine() throws IOException {
        byte[] next = new byte[Long.BYTES];
        return new String(next, 0, file.read(to, next, 0, next.length), UTF_8).matches("(?s)([ \\t\\r]*\\n){2}.*");
    }

    /** Reads the lines again. */
    public <T> T parse(DumpLineParser<T> parser) throws UnreadableException {
        return new Feeder().parse(parser);
    }

    /**
     * Invalid UTF-8 may be a name in another encoding, or damage. If it ends up in the state, the comparison decides
     * which. If the parser drops it, it could have overwritten anything, so the state is unreadable.
     */
    public <T extends Value> T parseState(DumpLineParser<T> parser) throws UnreadableException {
        Feeder feeder = new Feeder();
        T state = feeder.parse(parser);
        if (feeder.garbled && !DumpLineReader.isGarbled(JsonPrinter.text(state))) {
            throw damaged(feeder.number, "the text is not UTF-8");
        }
        return state;
    }

    /** These lines as a state, for which a parser is made each time. */
    public StateRef state(Supplier<DumpLineParser<? extends Value>> parsers) {
        return new StateRef() {
            @Override
            public Value read() throws UnreadableException {
                return parseState(parsers.get());
            }

            @Override
            public long digest() {
                return digest;
            }

            @Override
            public int byteLength() {
                return LogLineRange.this.byteLength();
            }
        };
    }

    private UnreadableException damaged(long line, String cause) {
        return new UnreadableException(file.problem(new Problem.Line(line), Problem.Severity.DAMAGE, cause));
    }

    /** Feeds the lines to a parser. It reads on after a fault, since a changed file is the better explanation. */
    private final class Feeder {
        private final Builder again = new Builder(file);
        private long number;
        private boolean garbled;
        private @Nullable String fault;

        <T> T parse(DumpLineParser<T> parser) throws UnreadableException {
            if (to - from > MAX_BYTES) {
                throw damaged(firstLine, TOO_LARGE);
            }
            try {
                LogLineReader.reread(file, from, to, firstLine, line -> feed(line, parser));
                if (again.digest != digest) {
                    throw damaged(firstLine, CHANGED);
                }
                if (fault != null) {
                    throw damaged(number, fault);
                }
                return parser.finish();
            } catch (IOException e) {
                throw damaged(firstLine, cannotReread(e));
            } catch (MalformedTextException e) {
                throw damaged(number, e.reason());
            }
        }

        private void feed(LogLine line, DumpLineParser<?> parser) {
            again.add(line);
            if (fault != null) {
                return;
            }
            number = line.number();
            String text = DumpLineReader.text(line);
            garbled |= DumpLineReader.isGarbled(text) && !IndentedTextParser.isFiller(text);
            try {
                if (text.indexOf('\0') >= 0) {
                    throw new MalformedTextException("the text is overwritten with zeros");
                }
                parser.line(text);
            } catch (MalformedTextException e) {
                fault = e.reason();
            }
        }
    }
}
