package dev.rollscope.adapters.loose;

import dev.rollscope.adapters.support.MalformedException;
import dev.rollscope.adapters.support.dump.Focus;
import dev.rollscope.adapters.support.dump.IndentedText;
import dev.rollscope.adapters.support.dump.LineParser;
import dev.rollscope.adapters.support.dump.Passage;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import org.jspecify.annotations.Nullable;

/** The state in a dump of indented lines. */
final class TextState implements StateRef {
    private final Passage lines;
    private final Envelope envelope;

    TextState(Passage lines, Envelope envelope) {
        this.lines = lines;
        this.envelope = envelope;
    }

    /** For the whole dump, envelope and all. */
    static LineParser<Struct> parser(Envelope envelope, IndentedText text) {
        return new LineParser<>() {
            private boolean awaitsTitle = envelope.fields().get(Envelope.TITLE) != null;

            @Override
            public void line(String line) throws MalformedException {
                boolean isTitle = awaitsTitle && !IndentedText.saysNothing(line);
                awaitsTitle &= !isTitle;
                text.line(isTitle ? Envelope.TITLE + ": " + line.strip() : line);
            }

            @Override
            public Struct finish() throws MalformedException {
                return text.finish();
            }
        };
    }

    private Struct parse(IndentedText text) throws UnreadableException {
        return envelope.open(lines.parse(parser(envelope, text).utf8Only()));
    }

    @Override
    public Value read() throws UnreadableException {
        return parse(new IndentedText());
    }

    /** Only a single value is sure to be whole when the lines around it are skipped. */
    @Override
    public @Nullable Value read(AttributePath path) throws UnreadableException {
        Value found = path.in(parse(new IndentedText(new Focus(path.key(Envelope.STATE)))));
        return found != null && (Envelope.isScalar(found) || found instanceof Value.Bool) ? found : path.in(read());
    }

    @Override
    public long digest() {
        return lines.digest();
    }

    @Override
    public int byteLength() {
        return lines.byteLength();
    }
}
