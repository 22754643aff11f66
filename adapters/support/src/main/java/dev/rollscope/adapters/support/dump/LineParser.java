package dev.rollscope.adapters.support.dump;

import dev.rollscope.adapters.support.MalformedException;

/** Makes something of the lines of a dump. They come without their endings, and none is blank. Good for one use. */
public interface LineParser<T> {
    void line(String text) throws MalformedException;

    T finish() throws MalformedException;
}
