package dev.rollscope.adapters.support.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.adapters.support.text.LogLine;
import dev.rollscope.adapters.support.text.LogLineReader;
import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.StateSizeLimit;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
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
public record JsonValueDecoder(
        ListAlignment alignment, boolean readsQuotedNumbers, boolean limited, boolean replacesBadBytes) {
    static final String TOO_DEEP = "values are nested deeper than the limit of " + Value.MAX_DEPTH + " levels";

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
                    .maxNameLength(LogLineReader.MAX_LINE_BYTES)
                    .maxStringLength(LogLineReader.MAX_LINE_BYTES)
                    .build())
            .build();

    /** Gives every list this alignment. */
    public JsonValueDecoder(ListAlignment alignment) {
        this(alignment, true, true, false);
    }

    /** A decoder for names and hashes, to which {@code "nan"} and {@code "inf"} are strings like any other. */
    public JsonValueDecoder keepingStrings() {
        return new JsonValueDecoder(alignment, false, limited, replacesBadBytes);
    }

    /** A decoder that reads bytes which are not UTF-8 as U+FFFD, so that one name does not cost a whole state. */
    public JsonValueDecoder replacingBadBytes() {
        return new JsonValueDecoder(alignment, readsQuotedNumbers, limited, true);
    }

    /** For dumps of a whole world, which are limited only by their size in bytes. */
    JsonValueDecoder withoutSizeLimit() {
        return new JsonValueDecoder(alignment, readsQuotedNumbers, false, replacesBadBytes);
    }

    public Value read(LogLine line) throws MalformedTextException {
        return read(line.buffer(), line.from(), line.to());
    }

    public Value read(byte[] bytes, int from, int to) throws MalformedTextException {
        return read(bytes, from, from, to);
    }

    /** Decodes one value inside a line; an error's column counts from {@code lineStart}. */
    public Value read(byte[] bytes, int lineStart, int from, int to) throws MalformedTextException {
        Value plain = JsonScalarFastPath.read(bytes, from, to);
        if (plain != null) {
            return plain instanceof Value.Text(String text) ? string(text) : plain;
        }
        List<Value> numbers = JsonScalarFastPath.numbers(bytes, from, to);
        if (numbers != null) {
            return new Value.Seq(numbers, alignment);
        }
        Attempt attempt = attempt(bytes, from, to);
        int shift = 0;
        if (attempt instanceof Failed && replacesBadBytes) {
            byte[] text = new String(bytes, from, to - from, UTF_8).getBytes(UTF_8);
            text = new NonFiniteParser.Respelled(text, 0, text.length).bytes();
            attempt = attempt(text, 0, text.length) instanceof Decoded decoded ? decoded : attempt;
        }
        if (attempt instanceof Failed) {
            NonFiniteParser.Respelled respelled = new NonFiniteParser.Respelled(bytes, from, to);
            if (respelled.changed()) {
                byte[] text = respelled.bytes();
                attempt = attempt(text, 0, text.length);
                shift = attempt instanceof Failed failed ? respelled.original(failed.offset) - failed.offset : 0;
            }
        }
        return switch (attempt) {
            case Decoded(Value value) -> value;
            case Failed(int offset, String cause) ->
                throw MalformedTextException.inJson(bytes, lineStart, from, to, from + offset + shift, cause);
        };
    }

    private static final class TooLargeException extends RuntimeException {

        TooLargeException(StateSizeLimit limit) {
            super("it " + limit.exceededMessage());
        }
    }

    private sealed interface Attempt {}

    private record Decoded(Value value) implements Attempt {}

    private record Failed(int offset, String cause) implements Attempt {}

    private Attempt attempt(byte[] bytes, int from, int to) {
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), bytes, from, to - from)) {
            StateSizeLimit limit = new StateSizeLimit();
            try {
                JsonToken first = parser.nextToken();
                if (first == null) {
                    return new Failed(0, "a value is missing");
                }
                Value value = value(parser, first, limit);
                return parser.nextToken() == null
                        ? new Decoded(value)
                        : new Failed((int) parser.currentTokenLocation().getByteOffset(), MORE_FOLLOWS);
            } catch (JacksonException | NumberFormatException | TooLargeException e) {
                int consumed = (int) parser.currentLocation().getByteOffset();
                return new Failed(
                        consumed - 1, cause(e, parser, ByteBuffer.wrap(bytes, from, Math.min(consumed, to - from))));
            }
        }
    }

    private static String cause(RuntimeException failure, JsonParser parser, ByteBuffer consumed) {
        return switch (failure) {
            case TooLargeException _ -> String.valueOf(failure.getMessage());
            case StreamConstraintsException _
            when parser.streamReadContext().getNestingDepth() > Value.MAX_DEPTH -> TOO_DEEP;
            case StreamConstraintsException _ ->
                "a number is longer than the limit of " + MAX_NUMBER_LENGTH + " digits";
            case NumberFormatException _ -> "a number's exponent is too large";
            case UnexpectedEndOfInputException _ -> STOPS_SHORT;
            default -> isUtf8(consumed) ? NOT_VALID : "the text is not UTF-8";
        };
    }

    /** A character that is cut off at the end does not count as invalid. */
    private static boolean isUtf8(ByteBuffer text) {
        return !UTF_8.newDecoder()
                .decode(text, CharBuffer.allocate(text.remaining()), false)
                .isError();
    }

    private Value value(JsonParser parser, JsonToken token, StateSizeLimit limit) {
        if (!limit.tryAdd(1, token == JsonToken.START_OBJECT) && limited) {
            throw new TooLargeException(limit);
        }
        return switch (token) {
            case START_OBJECT -> struct(parser, limit);
            case START_ARRAY -> seq(parser, limit);
            case VALUE_NUMBER_INT -> ExactNumberReader.integer(parser);
            case VALUE_NUMBER_FLOAT -> ExactNumberReader.decimal(parser);
            case VALUE_STRING -> string(parser.getString());
            case VALUE_TRUE -> Value.TRUE;
            case VALUE_FALSE -> Value.FALSE;
            default -> Value.NULL;
        };
    }

    private Value string(String text) {
        Value number = readsQuotedNumbers ? NonFiniteParser.parse(text) : null;
        return number != null ? number : new Value.Text(text);
    }

    private StructValue struct(JsonParser parser, StateSizeLimit limit) {
        StructValue.Builder struct = StructValue.builder();
        for (String key = parser.nextName(); key != null; key = parser.nextName()) {
            struct.add(key, value(parser, parser.nextToken(), limit));
        }
        return struct.build();
    }

    private Value.Seq seq(JsonParser parser, StateSizeLimit limit) {
        List<Value> items = new ArrayList<>();
        for (JsonToken token = parser.nextToken(); token != JsonToken.END_ARRAY; token = parser.nextToken()) {
            items.add(value(parser, token, limit));
        }
        return new Value.Seq(Collections.unmodifiableList(items), alignment);
    }
}
