package dev.rollscope.adapters.loose;

import dev.rollscope.adapters.support.Line;
import dev.rollscope.adapters.support.Scalars;
import dev.rollscope.adapters.support.dump.IndentedText;
import dev.rollscope.adapters.support.dump.Lines;
import dev.rollscope.adapters.support.dump.Passage;
import dev.rollscope.adapters.support.dump.Role;
import dev.rollscope.model.Problem;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.Likeness;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A dump of indented {@code key: value} lines. */
final class TextDump {
    private static final int TELLING_LINES = 400;
    private static final int TELLING_BYTES = 4 << 10;

    /** A few words. The time of day at the start of a log's line is none. */
    private static final Pattern KEY = Pattern.compile("(?![0-9]+[-:/])[^\\s<#\\[][^\\s]*+( [^\\s]++){0,3}");

    private static final Pattern NUMBERS = Pattern.compile("[(\\[\"]?-?[0-9][^\\s]*+(\\s++[-0-9][^\\s]*+)*+");
    private static final Pattern QUOTES = Pattern.compile("^\"|\"$");
    private static final Pattern JSON_INSIDE = Pattern.compile("(?m)^\\{\\s*+(//.*\\s*+)?\"");

    private final Passage.Builder lines;
    private final Struct.Builder fields = Struct.builder();
    /** Keys such as "player" that turn out to hold state: they come again, or have lines beneath them. */
    private final Set<String> ofState = new HashSet<>();

    private final Set<String> taken = new HashSet<>();
    private @Nullable String lastKey;
    private @Nullable String frameKey;
    private int meaningful;
    private boolean mayBeTitled;
    private long secondDump;
    private boolean tabs;
    private boolean spaces;

    private TextDump(LogFile file) {
        lines = new Passage.Builder(file);
    }

    /** Nearly every line has a key, and some value is a number. */
    static Optional<Likeness> likeness(byte[] head, boolean numbered) {
        List<String> lines = Lines.first(head, TELLING_LINES).stream()
                .filter(line -> !IndentedText.saysNothing(line))
                .toList();
        // JSON below a comment or in a fence would pass for text, and differ from its peers in every comma.
        if (JSON_INSIDE.matcher(String.join("\n", Lines.first(head, 8))).find()) {
            return Optional.empty();
        }
        Set<String> keys = new LinkedHashSet<>();
        Struct.Builder fields = Struct.builder();
        int keyed = 0;
        int prose = 0;
        boolean anyNumber = false;
        for (int at = 0; at < lines.size(); at++) {
            String text = lines.get(at).strip();
            text = text.startsWith("- ") ? text.substring(2).strip() : text;
            int end = IndentedText.endOfKey(text);
            String key = text.substring(0, Math.max(end, 0)).strip();
            if (keys.contains(key) || KEY.matcher(key).matches()) {
                keys.add(key);
                keyed++;
                anyNumber = anyNumber || NUMBERS.matcher(valueAfter(end, text)).matches();
                take(lines.get(at), fields);
            } else if (at > 0 && at + 1 < lines.size() && !isItemOrHeading(lines.get(at), lines.get(at + 1))) {
                prose++;
            }
        }
        Envelope envelope = new Envelope(fields.build());
        boolean enough = keys.size() > 1 || numbered || envelope.frame().isPresent();
        // A cut does not show in text, so any dump with a frame may be the start of one.
        boolean partial = head.length == Adapter.HEAD_BYTES
                || lines.size() == TELLING_LINES
                || numbered
                || envelope.frame().isPresent();
        return anyNumber && enough && 4 * prose <= keyed && isText(head)
                ? Optional.of(envelope.likeness(keys.stream(), numbered, partial))
                : Optional.empty();
    }

    private static boolean isText(byte[] head) {
        for (int at = 0; at < Math.min(head.length, TELLING_BYTES); at++) {
            if (head[at] > 0 && head[at] < '\t') {
                return false;
            }
        }
        return true;
    }

    private static String valueAfter(int endOfKey, String line) {
        return IndentedText.bare(line.substring(endOfKey + 1)
                .replace(IndentedText.NO_BREAK_SPACE, ' ')
                .strip());
    }

    private static boolean isItemOrHeading(String line, String next) {
        return line.strip().startsWith("- ") || indentation(next) > indentation(line);
    }

    private static int indentation(String line) {
        return line.length() - line.stripLeading().length();
    }

    /** Keeps a line that is part of the envelope, and returns its key. A hash's digits may be hex, so it stays text. */
    private static @Nullable String take(String line, Struct.Builder fields) {
        int end = Character.isWhitespace(line.charAt(0)) || line.startsWith("-") ? -1 : IndentedText.endOfKey(line);
        String key = end > 0 ? line.substring(0, end).strip() : null;
        if (key == null || !Envelope.holds(key)) {
            return null;
        }
        String text = QUOTES.matcher(valueAfter(end, line)).replaceAll("");
        if (text.isEmpty() || "[{(".indexOf(text.charAt(0)) >= 0) {
            return null;
        }
        fields.put(key, Role.FRAME.isNamed(key) ? Scalars.of(text) : new Value.Text(text));
        return key;
    }

    static @Nullable Dump index(LogFile file, Reading reading) throws IOException {
        TextDump dump = new TextDump(file);
        Lines.read(file, reading, dump::line);
        if (dump.secondDump > 0) {
            reading.report(
                    file.problem(
                            new Problem.Line(dump.secondDump),
                            Problem.Severity.UNREADABLE,
                            "a second frame begins here; write each dump to a file of its own, or as a line of the Rollscope log"));
            return null;
        }
        Envelope envelope = new Envelope(dump.fields.build()).without(dump.ofState);
        Passage text = dump.lines.build();
        TextState state = new TextState(text, dump.meaningful, envelope);
        return new Dump(file, envelope, state, state, dump.tabs && dump.spaces);
    }

    private void line(Line line) {
        lines.add(line);
        byte first = line.buffer()[line.from()];
        tabs |= first == '\t';
        spaces |= first == ' ';
        boolean indented = first == ' ' || first == '\t';
        if (lastKey != null && !IndentedText.saysNothing(line)) {
            if (indented) {
                ofState.add(lastKey);
            }
            lastKey = null;
        }
        if (indented && meaningful > 1) {
            meaningful += IndentedText.saysNothing(line) ? 0 : 1;
            return;
        }
        String text = Lines.text(line);
        if (IndentedText.saysNothing(text)) {
            return;
        }
        if (++meaningful == 2 && mayBeTitled && !indented) {
            fields.put(Envelope.TITLE, Value.TRUE);
        }
        mayBeTitled = meaningful == 1 && IndentedText.endOfKey(text) < 0 && !text.startsWith("- ");
        String key = take(text, fields);
        lastKey = key;
        if (key != null && !taken.add(key)) {
            ofState.add(key);
        }
        if (key != null && Role.FRAME.isNamed(key) && frameKey == null) {
            frameKey = key;
        } else if (key != null && key.equals(frameKey) && secondDump == 0) {
            secondDump = line.number();
        }
    }
}
