package dev.rollscope.adapters.rollscope;

import dev.rollscope.model.Header;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts a header into its record. */
final class HeaderText {
    private HeaderText() {}

    static RecordText of(Header header, Survey survey, Map<String, String> unread) {
        List<String> local = Stream.concat(header.local().stream().map(PathPattern::toString), survey.local().stream())
                .distinct()
                .toList();
        Struct.Builder attributes = Struct.builder();
        header.attributes().forEach(schema -> attributes.put(schema.paths().toString(), schema(schema)));
        return new RecordText(RecordType.HEADER)
                .whole(Field.VERSION, HeaderReader.VERSION)
                .text(Field.MATCH, header.match())
                .text(Field.PEER, header.peer())
                .word(Field.ROLE, header.role())
                .texts(Field.PLAYERS, header.localPlayers())
                .measure(Field.TICK_RATE, header.tickRate().orElse(Double.NaN))
                .whole(Field.RING_SIZE, header.ringSize())
                .whole(Field.INPUT_RING_SIZE, header.inputRingSize())
                .whole(Field.INPUT_DELAY, header.inputDelay())
                .value(Field.FLOAT_BITS, header.singlePrecision() ? new Value.Int(Float.SIZE) : null)
                .flag(Field.PARTIAL_INPUTS, header.partialInputs())
                .filled(Field.NAMES, RecordText.object(header.names(), Value.Text::new))
                .filled(Field.TEAMS, RecordText.object(header.teams(), Value.Text::new))
                .filled(Field.META, header.meta())
                .texts(Field.LOCAL, local)
                .texts(Field.RNG, header.rng())
                .filled(Field.ATTRIBUTES, attributes.build())
                .filled(Field.LISTS, RecordText.object(survey.lists(), Realigned::spelling))
                .filled(Field.UNREAD, RecordText.object(unread, Value.Text::new));
    }

    private static Struct schema(Header.Replicated schema) {
        Struct.Builder words = Struct.builder();
        put(words, "type", schema.type());
        put(words, "direction", schema.direction());
        put(words, "broadcast", schema.broadcast());
        put(words, "owner", schema.owner());

        return words.build();
    }

    private static void put(Struct.Builder words, String key, @Nullable String word) {
        if (word != null) {
            words.put(key, new Value.Text(word));
        }
    }
}
