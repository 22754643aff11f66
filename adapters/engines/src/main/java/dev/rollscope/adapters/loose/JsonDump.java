package dev.rollscope.adapters.loose;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.adapters.support.JsonDigester;
import dev.rollscope.adapters.support.JsonScanner;
import dev.rollscope.adapters.support.JsonSeeker;
import dev.rollscope.adapters.support.Line;
import dev.rollscope.adapters.support.LineReader;
import dev.rollscope.adapters.support.LostState;
import dev.rollscope.adapters.support.MalformedException;
import dev.rollscope.adapters.support.Scalars;
import dev.rollscope.adapters.support.dump.Lines;
import dev.rollscope.adapters.support.dump.Passage;
import dev.rollscope.adapters.support.dump.Spelling;
import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.Likeness;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Step;
import dev.rollscope.model.value.Struct;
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
final class JsonDump implements StateRef {
    private static final Pattern START = Pattern.compile("\\s*+(\\[\\s*+)?\\{\\s*+(\"|$)");

    private final LogFile file;
    private final int length;
    private final long checksum;
    private final Envelope envelope;
    private final int stateStart;
    private final long digest;

    private JsonDump(LogFile file, byte[] bytes, TopLevel top, Reading reading) throws MalformedException {
        this.file = file;
        this.length = bytes.length;
        this.checksum = checksum(bytes);
        this.envelope = top.envelope;
        this.stateStart = top.stateStart();
        this.digest = top.digest(reading);
    }

    /** The top level of a document, as far as it can be followed. */
    private static final class TopLevel {
        final JsonScanner json;
        final Line text;
        final Map<String, Integer> starts = new HashMap<>();
        final Set<String> repeated = new HashSet<>();
        final Envelope envelope;
        int end;

        @Nullable
        String fault;

        TopLevel(byte[] bytes) {
            text = trimmed(bytes);
            json = new JsonScanner(text);
            end = text.to();
            Struct.Builder fields = Struct.builder();
            try {
                int start = json.skipSpace(text.from());
                end = bytes[start] == '{' ? members(start, fields) : json.endOfValue(start);
                json.expectEnd(end);
            } catch (MalformedException e) {
                fault = e.reason();
            }
            envelope = new Envelope(fields.build()).without(repeated);
        }

        private int members(int start, Struct.Builder fields) throws MalformedException {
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
                if (Envelope.holds(key) && "{[".indexOf(text.buffer()[from]) < 0) {
                    Value value = json.decode(Scalars.JSON.keepingStrings(), from, to);
                    if (Envelope.isScalar(value)) {
                        fields.put(key, value);
                    }
                }
            }
            return ~at;
        }

        int stateStart() throws MalformedException {
            Integer state =
                    repeated.isEmpty() && envelope.wrapsState(starts.keySet()) ? starts.get(Envelope.STATE) : null;
            return state != null && text.buffer()[state] == '{' ? state : json.skipSpace(text.from());
        }

        long digest(Reading reading) throws MalformedException {
            JsonDigester digester = new JsonDigester(envelope.mask(reading));
            digester.walk(json, stateStart());
            return digester.digest();
        }
    }

    static boolean begins(byte[] head) {
        return START.matcher(String.join("\n", Lines.first(Arrays.copyOf(head, Math.min(head.length, 1 << 10)), 3)))
                .lookingAt();
    }

    /** Neither JSON lines nor a report of Rollscope's own is a dump. */
    static Optional<Likeness> likeness(byte[] head, boolean numbered) {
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
                keys.add(Scalars.json(key) instanceof Value.Text(String name) ? name : key);
            }
        }
        return keys;
    }

    static Dump index(LogFile file, Reading reading) throws IOException {
        long end = LineReader.endOfText(file, reading);
        if (end > Passage.MAX_BYTES) {
            throw new IOException(Passage.TOO_LARGE);
        }
        byte[] bytes = new byte[(int) end];
        file.read(0, bytes, 0, bytes.length);
        reading.advance(file.size());
        TopLevel top = new TopLevel(bytes);
        String fault = top.fault;
        try {
            if (fault == null) {
                return new Dump(file, top.envelope, new JsonDump(file, bytes, top, reading), null, false);
            }
        } catch (MalformedException e) {
            fault = e.reason();
        }
        StateRef lost = top.json.stoppedShort()
                ? LostState.cut(reading, file, "the dump is cut short, so its state is not compared")
                : LostState.report(reading, damage(file, fault));
        return new Dump(file, top.envelope, lost, null, false);
    }

    private static Line trimmed(byte[] bytes) {
        int from = LineReader.startOfText(bytes);
        int to = bytes.length;
        while (to > from && bytes[to - 1] >= 0 && bytes[to - 1] <= ' ') {
            to--;
        }
        return new Line(bytes, from, to, 1, from, false);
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
            return envelope.open(Spelling.plain(Scalars.JSON.read(reread())));
        } catch (MalformedException e) {
            throw new UnreadableException(damage(file, e.reason()));
        }
    }

    /** What is not found as it is written may still be there once its spelling is plain. */
    @Override
    public @Nullable Value read(AttributePath path) throws UnreadableException {
        Line text = reread();
        AttributePath written = asWritten(path, text.buffer()[stateStart] == '[');
        try {
            Value found = written == null
                    ? null
                    : new JsonSeeker(new JsonScanner(text), Scalars.JSON).find(stateStart, written);
            return found != null ? Spelling.plain(found) : path.in(read());
        } catch (MalformedException e) {
            throw new UnreadableException(damage(file, e.reason()));
        }
    }

    /** Null where the state may not be what the JSON has at that place. */
    private @Nullable AttributePath asWritten(AttributePath path, boolean isList) {
        List<Step> steps = path.steps();
        if (steps.isEmpty() || !(steps.getFirst() instanceof Step.Key(String first))) {
            return null;
        }
        if (isList) {
            return first.equals(Envelope.ITEMS) ? new AttributePath(steps.subList(1, steps.size())) : null;
        }
        return first.equals(envelope.hashKey()) ? null : path;
    }

    private Line reread() throws UnreadableException {
        byte[] bytes = new byte[length];
        try {
            if (file.read(0, bytes, 0, length) < length || checksum(bytes) != checksum) {
                throw new UnreadableException(damage(file, Passage.CHANGED));
            }
            return trimmed(bytes);
        } catch (IOException e) {
            throw new UnreadableException(damage(file, Passage.cannotReread(e)));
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
