package dev.rollscope.adapters.loose;

import dev.rollscope.adapters.support.MalformedException;
import dev.rollscope.adapters.support.dump.Focus;
import dev.rollscope.adapters.support.dump.IndentedText;
import dev.rollscope.adapters.support.dump.LineParser;
import dev.rollscope.adapters.support.dump.Passage;
import dev.rollscope.model.FrameText;
import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** The state in a dump of indented lines. */
final class TextState implements StateRef, FrameText {
    private final Passage lines;
    private final int meaningfulLines;
    private final Envelope envelope;

    TextState(Passage lines, int meaningfulLines, Envelope envelope) {
        this.lines = lines;
        this.meaningfulLines = meaningfulLines;
        this.envelope = envelope;
    }

    /** For the whole dump, envelope and all. */
    private LineParser<Struct> parser(IndentedText text) {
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

    @Override
    public Value read() throws UnreadableException {
        return envelope.open(lines.parseState(parser(new IndentedText())));
    }

    /** Only a single value is sure to be whole when the lines around it are skipped. */
    @Override
    public @Nullable Value read(AttributePath path) throws UnreadableException {
        Value found =
                path.in(envelope.open(lines.parse(parser(new IndentedText(new Focus(path.key(Envelope.STATE)))))));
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

    @Override
    public Ending ending() {
        return lines.terminated() ? Ending.AFTER_LINE : Ending.WITHIN_LINE;
    }

    @Override
    public int lines() {
        return meaningfulLines;
    }

    @Override
    public Value readFirst(int count) throws UnreadableException {
        return envelope.open(lines.parse(parser(new IndentedText()).first(count, TextState::isMeaningful)));
    }

    @Override
    public SequencedMap<String, String> cells(int line) throws UnreadableException {
        return new LinkedHashMap<>(Map.of(
                "",
                lines.parse(LineParser.keeping(TextState::isMeaningful))
                        .get(line)
                        .strip()));
    }

    private static boolean isMeaningful(String line) {
        return !IndentedText.saysNothing(line);
    }

    @Override
    public Problem problem(String message) {
        return lines.file().problem(Problem.Place.WHOLE_FILE, Problem.Severity.CUT, message);
    }
}
