package dev.rollscope.adapters.loose;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.adapters.support.LostState;
import dev.rollscope.adapters.support.dump.DumpLineReader;
import dev.rollscope.adapters.support.dump.DumpValueNormalizer;
import dev.rollscope.adapters.support.dump.LogLineRange;
import dev.rollscope.adapters.support.json.JsonDigester;
import dev.rollscope.adapters.support.json.JsonPathSeeker;
import dev.rollscope.adapters.support.json.JsonScanner;
import dev.rollscope.adapters.support.json.PrintedValueParser;
import dev.rollscope.adapters.support.text.LogLine;
import dev.rollscope.adapters.support.text.LogLineReader;
import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.FormatResemblance;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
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
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** A dump that is one JSON document. */
final class JsonDumpState implements StateRef {
    private static final Pattern START = Pattern.compile("\\s*+(\\[\\s*+)?\\{\\s*+(\"|$)");

    private final LogFile file;
    private final int length;
    private final long checksum;
    private final LooseDumpMetadata metadata;
    private final int stateStart;
    private final long digest;

    private JsonDumpState(LogFile file, byte[] bytes, TopLevel top, Reading reading) throws MalformedTextException {
        this.file = file;
        this.length = bytes.length;
        this.checksum = checksum(bytes);
        this.metadata = top.envelope;
        this.stateStart = top.stateStart();
        this.digest = top.digest(reading);
    }

    /** The top level of a document, as far as it can be followed. */
    private static final class TopLevel {
        final JsonScanner json;
        final LogLine text;
        final Map<String, Integer> starts = new HashMap<>();
        final Set<String> repeated = new HashSet<>();
        final LooseDumpMetadata envelope;
        int end;

        @Nullable
        String fault;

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
                fault = e.reason();
            }
            envelope = new LooseDumpMetadata(fields.build()).without(repeated);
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
                // Only what follows a number shows that it is whole.
                at = json.next(to, '}');
                if (LooseDumpMetadata.isMetadataKey(key) && "{[".indexOf(text.buffer()[from]) < 0) {
                    Value value = json.decode(PrintedValueParser.JSON.keepingStrings(), from, to);
                    if (LooseDumpMetadata.isScalar(value)) {
                        fields.put(key, value);
                    }
                }
            }
            return ~at;
        }

        int stateStart() throws MalformedTextException {
            Integer state = repeated.isEmpty() && envelope.wrapsState(starts.keySet())
                    ? starts.get(LooseDumpMetadata.STATE)
                    : null;
            return state != null && text.buffer()[state] == '{' ? state : json.skipSpace(text.from());
        }

        long digest(Reading reading) throws MalformedTextException {
            JsonDigester digester = new JsonDigester(envelope.mask(reading));
            digester.walk(json, stateStart());
            return digester.digest();
        }
    }

    static boolean recognises(byte[] head) {
        return START.matcher(String.join(
                        "\n", DumpLineReader.first(Arrays.copyOf(head, Math.min(head.length, 1 << 10)), 3)))
                .lookingAt();
    }

    /** Neither JSON lines nor a report of Rollscope's own is a dump. */
    static Optional<FormatResemblance> likeness(byte[] head, boolean numbered) {
        TopLevel top = new TopLevel(head);
        String rest = new String(head, top.end, top.text.to() - top.end, UTF_8);
        if (rest.stripLeading().startsWith("{") || top.starts.containsKey("verdict")) {
            return Optional.empty();
        }
        return Optional.of(top.envelope.likeness(keys(head).stream(), numbered, top.fault != null));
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

    static LooseDumpFile index(LogFile file, Reading reading) throws IOException {
        long end = LogLineReader.endOfText(file, reading);
        if (end > LogLineRange.MAX_BYTES) {
            throw new IOException(LogLineRange.TOO_LARGE);
        }
        byte[] bytes = new byte[(int) end];
        file.read(0, bytes, 0, bytes.length);
        reading.advance(file.size());
        TopLevel top = new TopLevel(bytes);
        String fault = top.fault;
        try {
            if (fault == null) {
                return new LooseDumpFile(file, top.envelope, new JsonDumpState(file, bytes, top, reading), null, false);
            }
        } catch (MalformedTextException e) {
            fault = e.reason();
        }
        StateRef lost = top.json.stoppedShort()
                ? LostState.cut(reading, file, "the dump is cut short, so its state is not compared")
                : LostState.report(reading, damage(file, fault));
        return new LooseDumpFile(file, top.envelope, lost, null, false);
    }

    private static LogLine trimmed(byte[] bytes) {
        int from = LogLineReader.startOfText(bytes);
        int to = bytes.length;
        while (to > from && bytes[to - 1] >= 0 && bytes[to - 1] <= ' ') {
            to--;
        }
        return new LogLine(bytes, from, to, 1, from, false);
    }

    private static long checksum(byte[] bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes);
        return crc.getValue();
    }

    private static Problem damage(LogFile file, String cause) {
        return file.problem(Problem.Place.WHOLE_FILE, Problem.Severity.DAMAGE, cause);
    }

    @Override
    public Value read() throws UnreadableException {
        try {
            return metadata.stateOf(DumpValueNormalizer.normalize(PrintedValueParser.JSON.read(reread())));
        } catch (MalformedTextException e) {
            throw new UnreadableException(damage(file, e.reason()));
        }
    }

    /** What is not found as it is written may still be there once its spelling is plain. */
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
            throw new UnreadableException(damage(file, e.reason()));
        }
    }

    /** Null where the state may not be what the JSON has at that place. */
    private @Nullable AttributePath asWritten(AttributePath path, boolean isList) {
        List<PathStep> steps = path.steps();
        if (steps.isEmpty() || !(steps.getFirst() instanceof PathStep.Key(String first))) {
            return null;
        }
        if (isList) {
            return first.equals(LooseDumpMetadata.ITEMS) ? new AttributePath(steps.subList(1, steps.size())) : null;
        }
        return first.equals(metadata.hashKey()) ? null : path;
    }

    private LogLine reread() throws UnreadableException {
        byte[] bytes = new byte[length];
        try {
            if (file.read(0, bytes, 0, length) < length || checksum(bytes) != checksum) {
                throw new UnreadableException(damage(file, LogLineRange.CHANGED));
            }
            return trimmed(bytes);
        } catch (IOException e) {
            throw new UnreadableException(damage(file, LogLineRange.cannotReread(e)));
        }
    }

    @Override
    public long digest() {
        return digest;
    }

    @Override
    public int byteLength() {
        return length;
    }
}
