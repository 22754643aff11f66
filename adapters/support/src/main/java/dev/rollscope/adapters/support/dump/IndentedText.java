package dev.rollscope.adapters.support.dump;

import dev.rollscope.adapters.support.Line;
import dev.rollscope.adapters.support.MalformedException;
import dev.rollscope.adapters.support.Scalars;
import dev.rollscope.model.value.Alignment;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a state that a game printed as indented {@code key: value} or {@code key = value} lines, with {@code - } before
 * the items of a list. Any text gives a state: a line without a key is kept under {@code text}.
 */
public final class IndentedText implements LineParser<Struct> {
    public static final char NO_BREAK_SPACE = '\u00A0';

    private static final String ITEM = "-";
    private static final int TAB_WIDTH = 4;

    private final Outline outline = new Outline(IndentedText::fold);
    private final @Nullable Focus focus;
    private int skipBelow = Integer.MAX_VALUE;

    public IndentedText() {
        this(null);
    }

    /** Outside the focus, a field or an item keeps its place, but holds null. */
    public IndentedText(@Nullable Focus focus) {
        this.focus = focus;
    }

    /** Blank, a comment, a rule, or a closing bracket. */
    public static boolean saysNothing(String line) {
        String text = line.strip();
        int marks = 0;
        while (marks < text.length() && "#-=.{}],;".indexOf(text.charAt(marks)) >= 0) {
            marks++;
        }
        return text.startsWith("# ") || text.startsWith("//") || (marks == text.length() && !text.equals(ITEM));
    }

    /** The same, without decoding the many lines that plainly say something. */
    public static boolean saysNothing(Line line) {
        byte[] bytes = line.buffer();
        int first = line.from();
        while (first + 1 < line.to() && (bytes[first] == ' ' || bytes[first] == '\t')) {
            first++;
        }
        boolean isItem = bytes[first] == '-' && Character.isLetterOrDigit(bytes[line.to() - 1] & 0x7F);
        return !isItem && !Character.isLetterOrDigit(bytes[first] & 0x7F) && saysNothing(Lines.text(line));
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
    public void line(String printed) throws MalformedException {
        String line = printed.replace(NO_BREAK_SPACE, ' ');
        if (saysNothing(line)) {
            return;
        }
        int column = 0;
        int at = 0;
        for (; at < line.length(); at++) {
            char character = line.charAt(at);
            if (character == '-' && (at + 1 == line.length() || line.charAt(at + 1) == ' ')) {
                // Half a step deeper, since a list may stand at its key's own indentation.
                item(2 * column + 1, line, at + 1);
            } else if (character != ' ' && character != '\t') {
                field(2 * column, line, at);
                return;
            }
            column += character == '\t' ? TAB_WIDTH : 1;
        }
    }

    private void item(int depth, String line, int from) throws MalformedException {
        if (depth > skipBelow) {
            return;
        }
        if (focus == null
                || focus.needsItem(
                        outline.positionAt(depth),
                        () -> firstField(line.substring(from).strip()))) {
            open(depth, ITEM);
        } else {
            skip(depth, ITEM);
        }
    }

    private void field(int depth, String line, int from) throws MalformedException {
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

    private void open(int depth, String text) throws MalformedException {
        outline.add(depth, text);
        skipBelow = Integer.MAX_VALUE;
    }

    private void skip(int depth, String name) throws MalformedException {
        outline.add(depth, new Field(name, Value.NULL));
        skipBelow = depth;
    }

    private static @Nullable Field firstField(String text) {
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
    public Struct finish() throws MalformedException {
        List<Field> fields = outline.finish();
        return isList(fields) ? Field.struct(List.of(new Field("items", gather(fields)))) : Field.struct(fields);
    }

    private static Field fold(int depth, String line, List<Field> beneath) {
        if (depth % 2 == 1) {
            boolean bare = beneath.size() == 1 && beneath.getFirst().name().equals("text");
            return new Field(ITEM, bare ? beneath.getFirst().value() : gather(beneath));
        }
        boolean opens = !beneath.isEmpty() && (line.endsWith("{") || line.endsWith("["));
        String text = opens ? withoutBracket(line) : line;
        int end = beneath.isEmpty() && isWhole(text) ? -1 : endOfKey(text);
        if (end < 0) {
            return beneath.isEmpty() ? new Field("text", value(text)) : new Field(text, gather(beneath));
        }
        String key = text.substring(0, end).strip();
        String name = key.startsWith("\"") && Scalars.json(key) instanceof Value.Text(String quoted) ? quoted : key;
        String own = text.substring(end + 1).strip();
        if (beneath.isEmpty() || own.isEmpty()) {
            return new Field(name, beneath.isEmpty() ? value(own) : gather(beneath));
        }
        boolean hasId = beneath.stream().anyMatch(field -> field.name().equals("id"));
        beneath.addFirst(new Field(hasId ? "value" : "id", value(own)));
        return new Field(name, Field.struct(beneath));
    }

    private static boolean isWhole(String text) {
        return "\"[{".indexOf(text.isEmpty() ? ' ' : text.charAt(0)) >= 0 && Scalars.json(text) != null;
    }

    private static boolean isList(List<Field> fields) {
        return !fields.isEmpty()
                && fields.getFirst().name().equals(ITEM)
                && fields.stream().allMatch(field -> field.name().equals(ITEM));
    }

    private static Value gather(List<Field> fields) {
        return isList(fields) ? Field.list(fields, Alignment.BY_ID) : Field.struct(fields);
    }

    private static Value value(String text) {
        Value value = switch (text.isEmpty() ? ' ' : text.charAt(0)) {
            case '"', '[', '{' -> Scalars.json(text);
            case '(' -> text.endsWith(")") ? Scalars.vector(text.substring(1, text.length() - 1)) : null;
            default -> text.equals("null") ? Value.NULL : null;
        };
        return value != null ? Spelling.plain(value) : Scalars.of(bare(text));
    }

    /** A plain value without a comment. In any text but a number, a # may be part of the value. */
    public static String bare(String text) {
        int comment = text.indexOf(" #");
        String start =
                Spelling.plain(comment < 0 ? text : text.substring(0, comment).strip());
        return comment < 0 || Scalars.number(start) != null ? start : Spelling.plain(text);
    }
}
