package dev.rollscope.adapters.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.model.value.Alignment;
import dev.rollscope.model.value.Quota;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Decodes UTF-8 JSON into exact values. Thread-safe. */
public final class JsonValues {
    public static final String TOO_DEEP = "values are nested deeper than the limit of " + Value.MAX_DEPTH + " levels";

    static final String STOPS_SHORT = "the JSON stops short";
    static final String NOT_VALID = "the JSON is not valid";
    static final String MORE_FOLLOWS = "more text follows the JSON value";

    private static final int MAX_NUMBER_LENGTH = 1_100;

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .disable(TokenStreamFactory.Feature.CHARSET_DETECTION)
            .disable(TokenStreamFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Value.MAX_DEPTH)
                    .maxNumberLength(MAX_NUMBER_LENGTH)
                    .maxNameLength(LineReader.MAX_LINE_BYTES)
                    .maxStringLength(LineReader.MAX_LINE_BYTES)
                    .build())
            .build();

    private final Alignment alignment;
    private final boolean readsQuotedNumbers;
    private final boolean limited;
    private final boolean replacesBadBytes;

    /** Gives every list this alignment. */
    public JsonValues(Alignment alignment) {
        this(alignment, true, true, false);
    }

    private JsonValues(Alignment alignment, boolean readsQuotedNumbers, boolean limited, boolean replacesBadBytes) {
        this.replacesBadBytes = replacesBadBytes;
        this.limited = limited;
        this.alignment = alignment;
        this.readsQuotedNumbers = readsQuotedNumbers;
    }

    /** A decoder for names and hashes, to which {@code "nan"} and {@code "inf"} are strings like any other. */
    public JsonValues keepingStrings() {
        return new JsonValues(alignment, false, limited, replacesBadBytes);
    }

    /** A decoder that reads bytes which are not UTF-8 as U+FFFD, so that one name does not cost a whole state. */
    public JsonValues replacingBadBytes() {
        return new JsonValues(alignment, readsQuotedNumbers, limited, true);
    }

    /** For the dump of a whole world, which is limited by its bytes alone. */
    JsonValues withoutQuota() {
        return new JsonValues(alignment, readsQuotedNumbers, false, replacesBadBytes);
    }

    public Value read(Line line) throws MalformedException {
        return read(line.buffer(), line.from(), line.to());
    }

    public Value read(byte[] bytes, int from, int to) throws MalformedException {
        return read(bytes, from, from, to);
    }

    /** Decodes one value inside a line; an error's column counts from {@code lineStart}. */
    public Value read(byte[] bytes, int lineStart, int from, int to) throws MalformedException {
        Value plain = PlainScalars.read(bytes, from, to);
        if (plain != null) {
            return plain instanceof Value.Text(String text) ? string(text) : plain;
        }
        List<Value> numbers = PlainScalars.numbers(bytes, from, to);
        if (numbers != null) {
            return new Value.Seq(numbers, alignment);
        }
        Attempt attempt = attempt(bytes, from, to);
        int shift = 0;
        if (attempt instanceof Failed && replacesBadBytes) {
            byte[] text = new String(bytes, from, to - from, UTF_8).getBytes(UTF_8);
            text = new NonFinite.Respelled(text, 0, text.length).bytes();
            attempt = attempt(text, 0, text.length) instanceof Decoded decoded ? decoded : attempt;
        }
        if (attempt instanceof Failed) {
            NonFinite.Respelled respelled = new NonFinite.Respelled(bytes, from, to);
            if (respelled.changed()) {
                byte[] text = respelled.bytes();
                attempt = attempt(text, 0, text.length);
                shift = attempt instanceof Failed failed ? respelled.original(failed.offset) - failed.offset : 0;
            }
        }
        return switch (attempt) {
            case Decoded(Value value) -> value;
            case Failed(int offset, String cause) ->
                throw MalformedException.inJson(bytes, lineStart, from, to, from + offset + shift, cause);
        };
    }

    private static final class TooMuch extends RuntimeException {
        private static final long serialVersionUID = 1;

        TooMuch(Quota quota) {
            super("it " + quota.refusal());
        }
    }

    private sealed interface Attempt {}

    private record Decoded(Value value) implements Attempt {}

    private record Failed(int offset, String cause) implements Attempt {}

    private Attempt attempt(byte[] bytes, int from, int to) {
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), bytes, from, to - from)) {
            Quota quota = new Quota();
            try {
                JsonToken first = parser.nextToken();
                if (first == null) {
                    return new Failed(0, "a value is missing");
                }
                Value value = value(parser, first, quota);
                return parser.nextToken() == null
                        ? new Decoded(value)
                        : new Failed((int) parser.currentTokenLocation().getByteOffset(), MORE_FOLLOWS);
            } catch (JacksonException | NumberFormatException | TooMuch e) {
                return new Failed((int) parser.currentLocation().getByteOffset() - 1, cause(e));
            }
        }
    }

    private static String cause(RuntimeException failure) {
        String message = String.valueOf(failure.getMessage());
        return switch (failure) {
            case TooMuch _ -> message;
            case StreamConstraintsException _ when message.contains("nesting") -> TOO_DEEP;
            case StreamConstraintsException _ ->
                "a number is longer than the limit of " + MAX_NUMBER_LENGTH + " digits";
            case NumberFormatException _ -> "a number's exponent is too large";
            case UnexpectedEndOfInputException _ -> STOPS_SHORT;
            default -> message.contains("Invalid UTF-8") ? "the text is not UTF-8" : NOT_VALID;
        };
    }

    private Value value(JsonParser parser, JsonToken token, Quota quota) {
        if (!quota.admits(1, token == JsonToken.START_OBJECT) && limited) {
            throw new TooMuch(quota);
        }
        return switch (token) {
            case START_OBJECT -> struct(parser, quota);
            case START_ARRAY -> seq(parser, quota);
            case VALUE_NUMBER_INT -> ExactNumbers.integer(parser);
            case VALUE_NUMBER_FLOAT -> ExactNumbers.decimal(parser);
            case VALUE_STRING -> string(parser.getString());
            case VALUE_TRUE -> Value.TRUE;
            case VALUE_FALSE -> Value.FALSE;
            default -> Value.NULL;
        };
    }

    private Value string(String text) {
        Value number = readsQuotedNumbers ? NonFinite.named(text) : null;
        return number != null ? number : new Value.Text(text);
    }

    private Struct struct(JsonParser parser, Quota quota) {
        Struct.Builder struct = Struct.builder();
        for (String key = parser.nextName(); key != null; key = parser.nextName()) {
            struct.add(key, value(parser, parser.nextToken(), quota));
        }
        return struct.build();
    }

    private Value.Seq seq(JsonParser parser, Quota quota) {
        List<Value> items = new ArrayList<>();
        for (JsonToken token = parser.nextToken(); token != JsonToken.END_ARRAY; token = parser.nextToken()) {
            items.add(value(parser, token, quota));
        }
        return new Value.Seq(Collections.unmodifiableList(items), alignment);
    }
}
