package dev.rollscope.adapters.support.dump;

import dev.rollscope.adapters.support.json.PrintedValueParser;
import dev.rollscope.adapters.support.text.LogLine;
import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.PathStep;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads a state that a game printed as indented {@code key: value} or {@code key = value} lines, with {@code - } before
 * the items of a list. Any text gives a state: a line without a key is kept under {@code text}.
 */
public final class IndentedTextParser implements DumpLineParser<StructValue> {
    public static final char NO_BREAK_SPACE = '\u00A0';

    private static final String ITEM = "-";
    private static final int TAB_WIDTH = 4;

    private final IndentTreeBuilder tree = new IndentTreeBuilder(IndentedTextParser::fold);
    private final @Nullable PathFocus focus;
    private int skipBelow = Integer.MAX_VALUE;

    public IndentedTextParser() {
        this(null);
    }

    /** Outside the focus, a field or an item keeps its place, but holds null. */
    public IndentedTextParser(@Nullable PathFocus focus) {
        this.focus = focus;
    }

    /** Blank, a comment, a rule, or a closing bracket. */
    public static boolean isFiller(String line) {
        String text = line.strip();
        int marks = 0;
        while (marks < text.length() && "#-=.{}],;".indexOf(text.charAt(marks)) >= 0) {
            marks++;
        }
        return text.startsWith("# ") || text.startsWith("//") || (marks == text.length() && !text.equals(ITEM));
    }

    /** The same test, but it avoids decoding a line that obviously holds data. */
    public static boolean isFiller(LogLine line) {
        byte[] bytes = line.buffer();
        int first = line.from();
        while (first + 1 < line.to() && (bytes[first] == ' ' || bytes[first] == '\t')) {
            first++;
        }
        boolean isItem = bytes[first] == '-' && Character.isLetterOrDigit(bytes[line.to() - 1] & 0x7F);
        return !isItem && !Character.isLetterOrDigit(bytes[first] & 0x7F) && isFiller(DumpLineReader.text(line));
    }

    /** Where the key of a stripped line ends, or -1. A colon before a space outranks one inside a key. */
    public static int endOfKey(String text) {
        int equals = text.indexOf('=');
        int colon = text.indexOf(": ");
        colon = colon >= 0 ? colon : text.endsWith(":") ? text.length() - 1 : -1;
        boolean assigns = equals > 0 && (colon < 0 || (equals < colon && isOutsideBrackets(text, equals)));
        return assigns ? equals : colon >= 0 ? colon : text.indexOf(':');
    }

    private static boolean isOutsideBrackets(String text, int at) {
        return text.lastIndexOf('[', at) < 0 && text.lastIndexOf('(', at) < 0;
    }

    @Override
    public void line(String printed) throws MalformedTextException {
        String line = printed.replace(NO_BREAK_SPACE, ' ');
        if (isFiller(line)) {
            return;
        }
        int column = 0;
        int at = 0;
        for (; at < line.length(); at++) {
            char character = line.charAt(at);
            if (character == '-' && (at + 1 == line.length() || line.charAt(at + 1) == ' ')) {
                // Half a step deeper, since list items may have the same indentation as their key.
                item(2 * column + 1, line, at + 1);
            } else if (character != ' ' && character != '\t') {
                field(2 * column, line, at);
                return;
            }
            column += character == '\t' ? TAB_WIDTH : 1;
        }
    }

    private void item(int depth, String line, int from) throws MalformedTextException {
        if (depth > skipBelow) {
            return;
        }
        if (focus == null
                || focus.needsItem(
                        tree.positionAt(depth),
                        () -> firstField(line.substring(from).strip()))) {
            open(depth, ITEM);
        } else {
            skip(depth, ITEM);
        }
    }

    private void field(int depth, String line, int from) throws MalformedTextException {
        if (depth > skipBelow) {
            return;
        }
        String text = line.substring(from);
        String key = focus == null ? null : plainKey(text);
        if (focus == null || key == null || focus.needsField(key)) {
            open(depth, text);
        } else {
            skip(depth, key);
        }
    }

    private void open(int depth, String text) throws MalformedTextException {
        tree.add(depth, text);
        skipBelow = Integer.MAX_VALUE;
    }

    private void skip(int depth, String name) throws MalformedTextException {
        tree.add(depth, new DumpField(name, Value.NULL));
        skipBelow = depth;
    }

    private static @Nullable DumpField firstField(String text) {
        return plainKey(text) == null ? null : fold(0, text, List.of());
    }

    /** Null where the line's name may depend on what lies beneath it. */
    private static @Nullable String plainKey(String text) {
        int end = !text.isEmpty() && Character.isLetterOrDigit(text.charAt(0)) ? endOfKey(text) : -1;
        boolean opens = text.endsWith("{") || text.endsWith("[");
        return end < 0 || (opens && end != endOfKey(withoutBracket(text)))
                ? null
                : text.substring(0, end).strip();
    }

    private static String withoutBracket(String line) {
        return line.substring(0, line.length() - 1).strip();
    }

    @Override
    public StructValue finish() throws MalformedTextException {
        List<DumpField> fields = tree.finish();
        return isList(fields)
                ? DumpField.struct(List.of(new DumpField("items", gather(fields))))
                : DumpField.struct(fields);
    }

    private static DumpField fold(int depth, String line, List<DumpField> beneath) {
        if (depth % 2 == 1) {
            boolean bare = beneath.size() == 1 && beneath.getFirst().name().equals("text");
            return new DumpField(ITEM, bare ? beneath.getFirst().value() : gather(beneath));
        }
        boolean opens = !beneath.isEmpty() && (line.endsWith("{") || line.endsWith("["));
        String text = opens ? withoutBracket(line) : line;
        int end = beneath.isEmpty() && isWhole(text) ? -1 : endOfKey(text);
        if (end < 0) {
            return beneath.isEmpty() ? new DumpField("text", value(text)) : new DumpField(text, gather(beneath));
        }
        String key = text.substring(0, end).strip();
        String name = key.startsWith("\"") && PrintedValueParser.json(key) instanceof Value.Text(String quoted)
                ? quoted
                : key;
        String own = text.substring(end + 1).strip();
        if (beneath.isEmpty() || own.isEmpty()) {
            return new DumpField(name, beneath.isEmpty() ? value(own) : gather(beneath));
        }
        boolean hasId = beneath.stream().anyMatch(field -> field.name().equals("id"));
        beneath.addFirst(new DumpField(hasId ? "value" : "id", value(own)));
        return new DumpField(name, DumpField.struct(beneath));
    }

    private static boolean isWhole(String text) {
        return "\"[{".indexOf(text.isEmpty() ? ' ' : text.charAt(0)) >= 0 && PrintedValueParser.json(text) != null;
    }

    private static boolean isList(List<DumpField> fields) {
        return !fields.isEmpty()
                && fields.getFirst().name().equals(ITEM)
                && fields.stream().allMatch(field -> field.name().equals(ITEM));
    }

    private static Value gather(List<DumpField> fields) {
        return isList(fields) ? DumpField.list(fields, ListAlignment.BY_ID) : DumpField.struct(fields);
    }

    private static Value value(String text) {
        Value value = switch (text.isEmpty() ? ' ' : text.charAt(0)) {
            case '"', '[', '{' -> PrintedValueParser.json(text);
            case '(' -> text.endsWith(")") ? PrintedValueParser.vector(text.substring(1, text.length() - 1)) : null;
            default -> text.equals("null") ? Value.NULL : null;
        };
        return value != null ? DumpValueNormalizer.normalize(value) : PrintedValueParser.parse(withoutComment(text));
    }

    /** A plain value without a comment. In any text but a number, a # may be part of the value. */
    public static String withoutComment(String text) {
        int comment = text.indexOf(" #");
        String start = DumpValueNormalizer.normalize(
                comment < 0 ? text : text.substring(0, comment).strip());
        return comment < 0 || PrintedValueParser.number(start) != null ? start : DumpValueNormalizer.normalize(text);
    }

    /** The keys, indices and ids in one path. To find its value, only lines with one of those need decoding. */
    public static final class PathFocus {
        private final Set<String> names = new HashSet<>();
        private final Set<Integer> positions = new HashSet<>();
        private final List<PathStep.Entity> entities = new ArrayList<>();

        public PathFocus(AttributePath path) {
            for (PathStep step : path.steps()) {
                switch (step) {
                    case PathStep.Key(String name) -> names.add(name);
                    case PathStep.Index(int position) -> positions.add(position);
                    case PathStep.Entity entity -> {
                        names.add(entity.field());
                        entities.add(entity);
                    }
                }
            }
        }

        boolean needsField(String name) {
            return names.contains(name);
        }

        /** {@code first} gives the first field of the item, or null if that is not known. */
        boolean needsItem(int position, Supplier<@Nullable DumpField> first) {
            if (positions.contains(position) || entities.isEmpty()) {
                return positions.contains(position);
            }
            DumpField field = first.get();
            if (field == null) {
                return true;
            }
            StructValue start =
                    StructValue.builder().put(field.name(), field.value()).build();
            for (PathStep.Entity entity : entities) {
                String id = PathStep.Entity.idOf(start, entity.field());
                if (id == null || id.equals(entity.id())) {
                    return true;
                }
            }
            return false;
        }
    }
}
