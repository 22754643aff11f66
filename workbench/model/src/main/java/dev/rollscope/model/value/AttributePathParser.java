package dev.rollscope.model.value;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** Splits the text of a path or pattern into steps. */
final class AttributePathParser {

    sealed interface Token {
        default PathStep toStep(String path) {
            return switch (this) {
                case Name(String text, boolean quoted) when quoted || !text.contains("*") -> new PathStep.Key(text);
                case Position(String text) when !text.contains("*") -> new PathStep.Index(Integer.parseInt(text));
                case Identity(String field, String id) -> new PathStep.Entity(field, id);
                default -> throw new IllegalArgumentException("'" + path + "' is a pattern; give one path, without *");
            };
        }
    }

    record Name(String text, boolean quoted) implements Token {}

    record Position(String text) implements Token {}

    record Identity(String field, String id) implements Token {}

    private final String text;
    private int at;

    AttributePathParser(String text) {
        this.text = text;
    }

    static boolean isPlain(String key) {
        return !key.isEmpty()
                && key.codePoints().allMatch(c -> Character.isLetterOrDigit(c) || c == '_' || c == '$' || c == '-');
    }

    List<Token> tokens() {
        List<Token> tokens = new ArrayList<>();
        do {
            if (!tokens.isEmpty() && !take('.') && !sees('[')) {
                throw error("expected . or [");
            }
            tokens.add(take('[') ? bracketed() : new Name(until(".[]"), false));
        } while (at < text.length());
        return tokens;
    }

    private Token bracketed() {
        Token token;
        if (take('"')) {
            token = new Name(restOfString(), true);
        } else {
            String word = until("=]");
            if (take('=')) {
                token = new Identity(word, take('"') ? restOfString() : until("]"));
            } else if (word.matches("[0-9*]{1,9}")) {
                token = new Position(word);
            } else {
                throw error("expected an index, id=VALUE or a \"quoted key\"");
            }
        }
        if (!take(']')) {
            throw error("expected ]");
        }
        return token;
    }

    private String until(String stops) {
        int start = at;
        while (at < text.length() && stops.indexOf(text.charAt(at)) < 0) {
            at++;
        }
        if (at == start) {
            throw error("expected a name");
        }
        return text.substring(start, at);
    }

    private String restOfString() {
        StringBuilder out = new StringBuilder();
        while (!take('"')) {
            out.append(take('\\') ? escaped() : next());
        }
        return out.toString();
    }

    private char escaped() {
        char c = next();
        return switch (c) {
            case 'n' -> '\n';
            case 't' -> '\t';
            case 'r' -> '\r';
            case 'b' -> '\b';
            case 'f' -> '\f';
            case 'u' -> {
                String digits = "" + next() + next() + next() + next();
                if (!digits.chars().allMatch(HexFormat::isHexDigit)) {
                    throw error("expected four hex digits after \\u");
                }
                yield (char) HexFormat.fromHexDigits(digits);
            }
            default -> c;
        };
    }

    private char next() {
        if (at == text.length()) {
            throw error("the quote is not closed");
        }
        return text.charAt(at++);
    }

    private boolean sees(char c) {
        return at < text.length() && text.charAt(at) == c;
    }

    private boolean take(char c) {
        boolean found = sees(c);
        if (found) {
            at++;
        }
        return found;
    }

    private IllegalArgumentException error(String cause) {
        return new IllegalArgumentException("'" + text + "' is not a path: " + cause + " at character " + (at + 1));
    }
}
