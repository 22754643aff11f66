package dev.rollscope.adapters.support.dump;

import dev.rollscope.adapters.support.MalformedException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** Makes something of the lines of a dump. They come without their endings, and none is blank. Good for one use. */
public interface LineParser<T> {
    void line(String text) throws MalformedException;

    T finish() throws MalformedException;

    default <R> LineParser<R> then(Function<T, R> next) {
        LineParser<T> first = this;
        return new LineParser<>() {
            @Override
            public void line(String text) throws MalformedException {
                first.line(text);
            }

            @Override
            public R finish() throws MalformedException {
                return next.apply(first.finish());
            }
        };
    }

    /** Is given only the first {@code count} of the lines that are wanted. */
    default LineParser<T> first(int count, Predicate<String> wanted) {
        LineParser<T> limited = this;
        return new LineParser<>() {
            private int taken;

            @Override
            public void line(String text) throws MalformedException {
                if (taken < count && wanted.test(text)) {
                    taken++;
                    limited.line(text);
                }
            }

            @Override
            public T finish() throws MalformedException {
                return limited.finish();
            }
        };
    }

    /** Keeps the lines that are wanted, as they are. */
    static LineParser<List<String>> keeping(Predicate<String> wanted) {
        List<String> lines = new ArrayList<>();
        return new LineParser<>() {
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
