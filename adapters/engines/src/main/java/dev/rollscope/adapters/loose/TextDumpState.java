package dev.rollscope.adapters.loose;

import dev.rollscope.adapters.support.dump.DumpLineParser;
import dev.rollscope.adapters.support.dump.IndentedTextParser;
import dev.rollscope.adapters.support.dump.IndentedTextParser.PathFocus;
import dev.rollscope.adapters.support.dump.LogLineRange;
import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.model.PrintedFrameText;
import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** The state in a dump of indented lines. */
final class TextDumpState implements StateRef, PrintedFrameText {
    private final LogLineRange lines;
    private final int contentLines;
    private final LooseDumpMetadata metadata;

    TextDumpState(LogLineRange lines, int meaningfulLines, LooseDumpMetadata metadata) {
        this.lines = lines;
        this.contentLines = meaningfulLines;
        this.metadata = metadata;
    }

    /** For the whole dump, envelope and all. */
    private DumpLineParser<StructValue> parser(IndentedTextParser text) {
        return new DumpLineParser<>() {
            private boolean awaitsTitle = metadata.fields().get(LooseDumpMetadata.TITLE) != null;

            @Override
            public void line(String line) throws MalformedTextException {
                boolean isTitle = awaitsTitle && !IndentedTextParser.isFiller(line);
                awaitsTitle &= !isTitle;
                text.line(isTitle ? LooseDumpMetadata.TITLE + ": " + line.strip() : line);
            }

            @Override
            public StructValue finish() throws MalformedTextException {
                return text.finish();
            }
        };
    }

    @Override
    public Value read() throws UnreadableException {
        return metadata.stateOf(lines.parseState(parser(new IndentedTextParser())));
    }

    /** Only a single value is sure to be whole when the lines around it are skipped. */
    @Override
    public @Nullable Value read(AttributePath path) throws UnreadableException {
        Value found = path.in(metadata.stateOf(
                lines.parse(parser(new IndentedTextParser(new PathFocus(path.key(LooseDumpMetadata.STATE)))))));
        return found != null && (LooseDumpMetadata.isScalar(found) || found instanceof Value.Bool)
                ? found
                : path.in(read());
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
        return contentLines;
    }

    @Override
    public Value readFirst(int count) throws UnreadableException {
        return metadata.stateOf(lines.parse(parser(new IndentedTextParser()).first(count, TextDumpState::hasContent)));
    }

    @Override
    public SequencedMap<String, String> cells(int line) throws UnreadableException {
        return new LinkedHashMap<>(Map.of(
                "",
                lines.parse(DumpLineParser.keeping(TextDumpState::hasContent))
                        .get(line)
                        .strip()));
    }

    private static boolean hasContent(String line) {
        return !IndentedTextParser.isFiller(line);
    }

    @Override
    public Problem problem(String message) {
        return lines.file().problem(Problem.Place.WHOLE_FILE, Problem.Severity.CUT, message);
    }
}
