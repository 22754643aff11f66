package dev.rollscope.adapters.loose;

import dev.rollscope.adapters.support.dump.DumpLineParser;
import dev.rollscope.adapters.support.dump.IndentedTextParser;
import dev.rollscope.adapters.support.dump.IndentedTextParser.PathFocus;
import dev.rollscope.adapters.support.dump.LogLineRange;
import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.model.LoggedFrameLines;
import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/**
 * The state in a dump of indented lines.
 *
 * @param lines how many lines are not blank, comments or rules
 */
record TextDumpState(LogLineRange range, int lines, LooseStateDumpMetadata metadata)
        implements StateRef, LoggedFrameLines {
    /** Gives the title line its key, and passes every line on. */
    private DumpLineParser<StructValue> parser(IndentedTextParser text) {
        return new DumpLineParser<>() {
            private boolean awaitsTitle = metadata.fields().get(LooseStateDumpMetadata.TITLE) != null;

            @Override
            public void line(String line) throws MalformedTextException {
                boolean isTitle = awaitsTitle && !IndentedTextParser.isFiller(line);
                awaitsTitle &= !isTitle;
                text.line(isTitle ? LooseStateDumpMetadata.TITLE + ": " + line.strip() : line);
            }

            @Override
            public StructValue finish() throws MalformedTextException {
                return text.finish();
            }
        };
    }

    @Override
    public Value read() throws UnreadableException {
        return metadata.stateOf(range.parseState(parser(new IndentedTextParser())));
    }

    /** Skipping the lines off the path is safe only for a scalar. For anything else, the whole state is decoded. */
    @Override
    public @Nullable Value read(AttributePath path) throws UnreadableException {
        Value found = path.in(metadata.stateOf(
                range.parse(parser(new IndentedTextParser(new PathFocus(path.key(LooseStateDumpMetadata.STATE)))))));
        return found != null && (LooseStateDumpMetadata.isScalar(found) || found instanceof Value.Bool)
                ? found
                : path.in(read());
    }

    @Override
    public long digest() {
        return range.digest();
    }

    @Override
    public int byteLength() {
        return range.byteLength();
    }

    @Override
    public Ending ending() {
        return range.terminated() ? Ending.AFTER_LINE : Ending.WITHIN_LINE;
    }

    @Override
    public Value readFirst(int count) throws UnreadableException {
        return metadata.stateOf(range.parse(parser(new IndentedTextParser()).first(count, TextDumpState::hasContent)));
    }

    @Override
    public SequencedMap<String, String> cells(int line) throws UnreadableException {
        List<String> content = range.parse(DumpLineParser.keeping(TextDumpState::hasContent));
        return new LinkedHashMap<>(Map.of("", content.get(line).strip()));
    }

    private static boolean hasContent(String line) {
        return !IndentedTextParser.isFiller(line);
    }

    @Override
    public Problem problem(String message) {
        return range.file().problem(Problem.Place.WHOLE_FILE, Problem.Severity.CUT, message);
    }
}
