package dev.rollscope.adapters.support.dump;

import dev.rollscope.adapters.support.text.MalformedTextException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** Makes something of the lines of a dump. They come without their endings, and none is blank. Good for one use. */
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

    /** Is given only the first {@code count} of the lines that are wanted. */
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
