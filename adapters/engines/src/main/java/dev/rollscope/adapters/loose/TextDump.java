package dev.rollscope.adapters.loose;

import dev.rollscope.adapters.support.Line;
import dev.rollscope.adapters.support.MalformedException;
import dev.rollscope.adapters.support.Scalars;
import dev.rollscope.adapters.support.dump.IndentedText;
import dev.rollscope.adapters.support.dump.LineParser;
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
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A dump of indented {@code key: value} lines. */
final class TextDump {
    private static final int TELLING_LINES = 400;

    /** A few words. The time of day at the start of a log's line is none. */
    private static final Pattern KEY = Pattern.compile("(?![0-9]+[-:/])[^\\s<#\\[][^\\s]*+( [^\\s]++){0,3}");

    private static final Pattern JSON_INSIDE = Pattern.compile("(?m)^\\{\\s*+(//.*\\s*+)?\"");

    private final Passage.Builder lines;
    private final Struct.Builder fields = Struct.builder();
    private final StringBuilder frameKey = new StringBuilder();
    private int meaningful;
    private boolean mayBeTitled;
    private long secondDump;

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
        List<String> keys = new ArrayList<>();
        Struct.Builder fields = Struct.builder();
        int prose = 0;
        boolean anyNumber = false;
        for (int at = 0; at < lines.size(); at++) {
            String text = lines.get(at).strip().replaceFirst("^- +", "");
            int end = IndentedText.endOfKey(text);
            if (end > 0 && KEY.matcher(text.substring(0, end).strip()).matches()) {
                keys.add(text.substring(0, end).strip());
                anyNumber |= text.substring(end + 1).matches("\\s*+[(\\[\"]?-?[0-9][^\\s]*+(\\s++[-0-9][^\\s]*+)*+");
                take(lines.get(at), fields);
            } else if (at > 0 && at + 1 < lines.size() && !isItemOrHeading(lines.get(at), lines.get(at + 1))) {
                prose++;
            }
        }
        Envelope envelope = new Envelope(fields.build());
        boolean isText = lines.stream().flatMapToInt(String::chars).noneMatch(code -> code > 0 && code < '\t');
        boolean enough =
                new HashSet<>(keys).size() > 1 || numbered || envelope.frame().isPresent();
        // A cut does not show in text, so any dump with a frame may be the start of one.
        boolean partial = head.length == Adapter.HEAD_BYTES
                || lines.size() == TELLING_LINES
                || numbered
                || envelope.frame().isPresent();
        return anyNumber && isText && enough && 4 * prose <= keys.size()
                ? Optional.of(envelope.likeness(keys.stream(), numbered, partial))
                : Optional.empty();
    }

    private static boolean isItemOrHeading(String line, String next) {
        return line.strip().startsWith("- ") || indentation(next) > indentation(line);
    }

    private static int indentation(String line) {
        return line.length() - line.stripLeading().length();
    }

    /** Keeps a line that is part of the envelope, and returns its key. A hash's digits may be hex, so it stays text. */
    private static @Nullable String take(String line, Struct.Builder fields) {
        int end = indentation(line) == 0 ? IndentedText.endOfKey(line) : -1;
        String key = end > 0 ? line.substring(0, end).strip() : "";
        if (line.startsWith("-") || !Envelope.holds(key)) {
            return null;
        }
        String text = line.substring(end + 1).strip().replaceAll("^\"|\"$", "");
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
        Envelope envelope = new Envelope(dump.fields.build());
        Passage text = dump.lines.build();
        return new Dump(file, envelope, text.state(() -> parser(envelope).then(envelope::open)), text);
    }

    private void line(Line line) {
        lines.add(line);
        boolean indented = line.buffer()[line.from()] == ' ' || line.buffer()[line.from()] == '\t';
        String text = indented && meaningful > 1 ? "" : Lines.text(line);
        if (IndentedText.saysNothing(text)) {
            return;
        }
        if (++meaningful == 2 && mayBeTitled && !indented) {
            fields.put(Envelope.TITLE, Value.TRUE);
        }
        mayBeTitled = meaningful == 1 && IndentedText.endOfKey(text) < 0 && !text.startsWith("- ");
        String key = take(text, fields);
        if (key != null && Role.FRAME.isNamed(key) && frameKey.isEmpty()) {
            frameKey.append(key);
        } else if (key != null && key.contentEquals(frameKey) && secondDump == 0) {
            secondDump = line.number();
        }
    }

    /** For the whole dump, envelope and all. */
    static LineParser<Struct> parser(Envelope envelope) {
        IndentedText text = new IndentedText();
        return new LineParser<>() {
            private boolean awaitsTitle = envelope.fields().get(Envelope.TITLE) != null;

            @Override
            public void line(String line) throws MalformedException {
                if (line.indexOf('\uFFFD') >= 0) {
                    throw new MalformedException("the text is not UTF-8");
                }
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
}
