package dev.rollscope.adapters.loose;

import static dev.rollscope.model.Problem.Place.WHOLE_FILE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.adapters.support.dump.DumpLineReader;
import dev.rollscope.adapters.support.dump.DumpValueNormalizer;
import dev.rollscope.adapters.support.dump.LogByteRange;
import dev.rollscope.adapters.support.dump.LogLineRange;
import dev.rollscope.adapters.support.json.JsonDigester;
import dev.rollscope.adapters.support.json.JsonPathSeeker;
import dev.rollscope.adapters.support.json.JsonScanner;
import dev.rollscope.adapters.support.json.PrintedValueParser;
import dev.rollscope.adapters.support.text.LogLine;
import dev.rollscope.adapters.support.text.LogLineReader;
import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.FormatDetectionScore;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.adapter.UnreadableLoggedState;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.PathStep;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The state in a dump that is one JSON document.
 *
 * @param stateStart the offset of the state: the whole document, or the value of its "state" key
 */
record JsonDumpState(LogByteRange range, int checksum, LooseStateDumpMetadata metadata, int stateStart, long digest)
        implements StateRef {
    private static final Pattern START = Pattern.compile("\\s*+(\\[\\s*+)?\\{\\s*+(\"|$)");

    /** The top-level keys of a document, up to any damage. */
    private static final class TopLevel {
        final JsonScanner json;
        final LogLine text;
        final Map<String, Integer> starts = new HashMap<>();
        final Set<String> repeated = new HashSet<>();
        final LooseStateDumpMetadata metadata;
        int end;

        @Nullable
        String damage;

        TopLevel(byte[] bytes) {
            text = trimmed(bytes);
            json = new JsonScanner(text);
            end = text.to();
            StructValue.Builder fields = StructValue.builder();
            try {
                int start = json.skipSpace(text.from());
                end = bytes[start] == '{' ? members(start, fields) : json.endOfValue(start);
                json.expectEnd(end);
            } catch (MalformedTextException e) {
                damage = e.reason();
            }
            metadata = new LooseStateDumpMetadata(fields.build()).without(repeated);
        }

        private int members(int start, StructValue.Builder fields) throws MalformedTextException {
            int at = json.first(start);
            while (at >= 0) {
                int keyEnd = json.endOfKey(at);
                String key = json.decodeKey(at, keyEnd);
                int from = json.valueAfter(keyEnd);
                if (starts.putIfAbsent(key, from) != null) {
                    repeated.add(key);
                }
                int to = json.endOfValue(from);
                // This comes first, since a number with nothing after it may be cut short.
                at = json.next(to, '}');
                if (LooseStateDumpMetadata.isMetadataKey(key) && "{[".indexOf(text.buffer()[from]) < 0) {
                    Value value = json.decode(PrintedValueParser.JSON.keepingStrings(), from, to);
                    if (LooseStateDumpMetadata.isScalar(value)) {
                        fields.put(key, value);
                    }
                }
            }
            return ~at;
        }

        JsonDumpState state(LogByteRange range, Reading reading) throws MalformedTextException {
            boolean wraps = repeated.isEmpty() && metadata.wrapsState(starts.keySet());
            Integer inner = wraps ? starts.get(LooseStateDumpMetadata.STATE) : null;
            int start = inner != null && text.buffer()[inner] == '{' ? inner : json.skipSpace(text.from());
            JsonDigester digester = new JsonDigester(metadata.notCompared(reading));
            digester.walk(json, start);
            int checksum = LogByteRange.checksum(text.buffer(), 0, range.length());
            return new JsonDumpState(range, checksum, metadata, start, digester.digest());
        }
    }

    static boolean recognises(byte[] head) {
        List<String> lines = DumpLineReader.first(Arrays.copyOf(head, Math.min(head.length, 1 << 10)), 3);
        return START.matcher(String.join("\n", lines)).lookingAt();
    }

    /** JSON lines are not a dump, and neither is Rollscope's own JSON output. */
    static Optional<FormatDetectionScore> resemblance(byte[] head, boolean numbered) {
        TopLevel top = new TopLevel(head);
        String rest = new String(head, top.end, top.text.to() - top.end, UTF_8);
        if (rest.stripLeading().startsWith("{") || top.starts.containsKey("verdict")) {
            return Optional.empty();
        }
        return Optional.of(top.metadata.resemblance(keys(head).stream(), numbered, top.damage != null));
    }

    /** The distinct keys at any depth, even of JSON that is cut or damaged. */
    private static List<String> keys(byte[] head) {
        List<String> keys = new ArrayList<>();
        IntSet seen = new IntOpenHashSet();
        int opening = -1;
        int closing = -1;
        int hash = 0;
        for (int at = 0; at < head.length; at++) {
            if (head[at] == '"') {
                opening = at++;
                for (hash = 0; at < head.length && head[at] != '"'; at += head[at] == '\\' ? 2 : 1) {
                    hash = 31 * hash + head[at];
                }
                closing = at;
            } else if (head[at] == ':' && opening >= 0 && seen.add(hash)) {
                String key = new String(head, opening, closing + 1 - opening, UTF_8);
                keys.add(PrintedValueParser.json(key) instanceof Value.Text(String name) ? name : key);
            }
        }
        return keys;
    }

    static LooseStateDumpFile index(LogFile file, Reading reading) throws IOException {
        long end = LogLineReader.endOfText(file, reading);
        if (end > LogLineRange.MAX_BYTES) {
            throw new IOException(LogLineRange.TOO_LARGE);
        }
        byte[] bytes = new byte[(int) end];
        file.read(0, bytes, 0, bytes.length);
        reading.advance(file.size());
        TopLevel top = new TopLevel(bytes);
        LogByteRange range = new LogByteRange(file, WHOLE_FILE, 0, bytes.length);
        String damage = top.damage;
        try {
            if (damage == null) {
                return new LooseStateDumpFile(file, top.metadata, top.state(range, reading), false);
            }
        } catch (MalformedTextException e) {
            damage = e.reason();
        }
        StateRef lost = top.json.stoppedShort()
                ? UnreadableLoggedState.cut(reading, file, "the dump is cut short, so its state is not compared")
                : UnreadableLoggedState.report(reading, range.damaged(damage).problem());
        return new LooseStateDumpFile(file, top.metadata, lost, false);
    }

    private static LogLine trimmed(byte[] bytes) {
        int from = LogLineReader.startOfText(bytes);
        int to = bytes.length;
        while (to > from && bytes[to - 1] >= 0 && bytes[to - 1] <= ' ') {
            to--;
        }
        return new LogLine(bytes, from, to, 1, from, false);
    }

    @Override
    public Value read() throws UnreadableException {
        try {
            return metadata.stateOf(DumpValueNormalizer.normalize(PrintedValueParser.JSON.read(reread())));
        } catch (MalformedTextException e) {
            throw range.damaged(e.reason());
        }
    }

    /**
     * Seeks the path in the text. If that fails, decodes the whole state, in which an id may be spelled differently.
     */
    @Override
    public @Nullable Value read(AttributePath path) throws UnreadableException {
        LogLine text = reread();
        AttributePath written = asWritten(path, text.buffer()[stateStart] == '[');
        try {
            Value found = written == null
                    ? null
                    : new JsonPathSeeker(new JsonScanner(text), PrintedValueParser.JSON).find(stateStart, written);
            return found != null ? DumpValueNormalizer.normalize(found) : path.in(read());
        } catch (MalformedTextException e) {
            throw range.damaged(e.reason());
        }
    }

    /** The path as it is in the document, or null if the document and the state may differ there. */
    private @Nullable AttributePath asWritten(AttributePath path, boolean isList) {
        List<PathStep> steps = path.steps();
        if (steps.isEmpty() || !(steps.getFirst() instanceof PathStep.Key(String first))) {
            return null;
        }
        if (isList) {
            return first.equals(LooseStateDumpMetadata.ITEMS)
                    ? new AttributePath(steps.subList(1, steps.size()))
                    : null;
        }
        return first.equals(metadata.hashKey()) ? null : path;
    }

    private LogLine reread() throws UnreadableException {
        return trimmed(range.read(checksum));
    }

    @Override
    public int byteLength() {
        return range.length();
    }
}
