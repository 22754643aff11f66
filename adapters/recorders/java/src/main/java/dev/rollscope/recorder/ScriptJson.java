package dev.rollscope.recorder;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/**
 * An input, or a header's {@code players} or {@code meta}, as a replay script gives it. What is absent or null reads as
 * 0, false or "".
 */
public final class ScriptJson {
    private static final ScriptJson ABSENT = new ScriptJson("null", "", List.of(), List.of());

    private final String json;
    private final String text;
    private final List<String> keys;
    private final List<ScriptJson> members;

    private ScriptJson(String json, String text, List<String> keys, List<ScriptJson> members) {
        this.json = json;
        this.text = text;
        this.keys = keys;
        this.members = members;
    }

    /** Throws {@link IllegalArgumentException} if the text is not one JSON value. */
    static ScriptJson parse(String source) {
        Parser parser = new Parser(source);
        ScriptJson value = parser.value(0);
        parser.require(parser.next() == 0);
        return value;
    }

    public boolean exists() {
        return !json.equals("null");
    }

    /** How many items a list has, or members an object. */
    public int size() {
        return members.size();
    }

    public ScriptJson get(int index) {
        return index >= 0 && index < members.size() ? members.get(index) : ABSENT;
    }

    public ScriptJson get(String key) {
        return get(keys.lastIndexOf(key));
    }

    /** Whether a list has this string or number. */
    public boolean has(String item) {
        return keys.isEmpty() && members.stream().anyMatch(member -> member.text.equals(item));
    }

    /** A string's own text, or the JSON of any other value. */
    public String asString() {
        return text;
    }

    public boolean asBoolean() {
        return asDouble() != 0;
    }

    public int asInt() {
        return (int) asLong();
    }

    /** These also read a number in a string, and true as 1. An unsigned number keeps its 64 bits. */
    public long asLong() {
        return new BigDecimal(number()).longValue();
    }

    public float asFloat() {
        return Float.parseFloat(number());
    }

    public double asDouble() {
        return Double.parseDouble(number());
    }

    private String number() {
        return text.equals("true") ? "1" : text.isEmpty() || text.equals("false") ? "0" : text;
    }

    /** The JSON text. */
    @Override
    public String toString() {
        return json;
    }

    private static final class Parser {
        private static final int MAX_DEPTH = 1000;
        private static final List<String> WORDS = List.of("true", "false", "null");

        private final String source;
        private int at;

        Parser(String source) {
            this.source = source;
        }

        ScriptJson value(int depth) {
            char first = next();
            int start = at;
            if (first == '"') {
                String text = string();
                return new ScriptJson(source.substring(start, at), text, List.of(), List.of());
            }
            if (first == '{' || first == '[') {
                return container(first == '{', depth);
            }
            while (at < source.length() && ",]} ".indexOf(source.charAt(at)) < 0) {
                at++;
            }
            String word = source.substring(start, at);
            require(first == '-' || (first >= '0' && first <= '9') || WORDS.contains(word));
            return word.equals("null") ? ABSENT : new ScriptJson(word, word, List.of(), List.of());
        }

        private ScriptJson container(boolean object, int depth) {
            require(depth < MAX_DEPTH);
            int start = at++;
            List<String> keys = new ArrayList<>();
            List<ScriptJson> members = new ArrayList<>();
            while (!take(object ? '}' : ']')) {
                require(members.isEmpty() || take(','));
                if (object) {
                    keys.add(string());
                    require(take(':'));
                }
                members.add(value(depth + 1));
            }
            String json = source.substring(start, at);
            return new ScriptJson(json, json, keys, members);
        }

        private String string() {
            require(take('"'));
            StringBuilder text = new StringBuilder();
            for (char c = character(); c != '"'; c = character()) {
                text.append(c == '\\' ? unescape(character()) : c);
            }
            return text.toString();
        }

        private char unescape(char c) {
            if (c == 'u') {
                at += 4;
                require(at <= source.length());
                return (char) HexFormat.fromHexDigits(source, at - 4, at);
            }
            int letter = "bfnrt".indexOf(c);
            return letter < 0 ? c : "\b\f\n\r\t".charAt(letter);
        }

        private char character() {
            require(at < source.length());
            return source.charAt(at++);
        }

        /** Skips spaces, and returns the character there, or 0 at the end. */
        char next() {
            while (at < source.length() && source.charAt(at) == ' ') {
                at++;
            }
            return at < source.length() ? source.charAt(at) : 0;
        }

        private boolean take(char wanted) {
            boolean there = next() == wanted;
            at += there ? 1 : 0;
            return there;
        }

        void require(boolean holds) {
            if (!holds) {
                throw new IllegalArgumentException("not JSON at character " + (at + 1));
            }
        }
    }
}
