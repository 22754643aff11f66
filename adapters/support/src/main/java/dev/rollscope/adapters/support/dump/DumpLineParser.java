package dev.rollscope.adapters.support.dump;

import dev.rollscope.adapters.support.text.MalformedTextException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** Parses the lines of one dump, which come without line endings and are never blank. Use it only once. */
public interface DumpLineParser<T> {
    void line(String text) throws MalformedTextException;

    T finish() throws MalformedTextException;

    default <R> DumpLineParser<R> then(Function<T, R> next) {
        DumpLineParser<T> first = this;
        return new DumpLineParser<>() {
            @Override
            public void line(String text) throws MalformedTextException {
                first.line(text);
            }

            @Override
            public R finish() throws MalformedTextException {
                return next.apply(first.finish());
            }
        };
    }

    /** A parser that passes on only the first {@code count} wanted lines. */
    default DumpLineParser<T> first(int count, Predicate<String> wanted) {
        DumpLineParser<T> limited = this;
        return new DumpLineParser<>() {
            private int taken;

            @Override
            public void line(String text) throws MalformedTextException {
                if (taken < count && wanted.test(text)) {
                    taken++;
                    limited.line(text);
                }
            }

            @Override
            public T finish() throws MalformedTextException {
                return limited.finish();
            }
        };
    }

    /** Keeps the lines that are wanted, as they are. */
    static DumpLineParser<List<String>> keeping(Predicate<String> wanted) {
        List<String> lines = new ArrayList<>();
        return new DumpLineParser<>() {
            @Override
            public void line(String text) {
                if (wanted.test(text)) {
                    lines.add(text);
                }
            }

            @Override
            public List<String> finish() {
                return lines;
            }
        };
    }
}
