package dev.rollscope.plugins.lab.netcode.peer;

import dev.rollscope.plugins.lab.netcode.config.LabAttributeSchema;
import dev.rollscope.plugins.lab.netcode.wire.VarintBuffer;
import dev.rollscope.recorder.Line;
import java.util.Arrays;

/** A value for each slot of a schema, with the codec that follows from each slot's type. */
final class ReplicatedAttributeValues {
    private final LabAttributeSchema schema;
    private final long[] numbers;
    private final String[] texts;

    ReplicatedAttributeValues(LabAttributeSchema schema) {
        this.schema = schema;
        numbers = new long[schema.slots()];
        texts = new String[schema.slots()];
        Arrays.fill(texts, "");
    }

    long number(int slot) {
        return numbers[slot];
    }

    String text(int slot) {
        return texts[slot];
    }

    void set(int slot, long number, String text) {
        numbers[slot] = number;
        texts[slot] = text;
    }

    void copy(int slot, ReplicatedAttributeValues source) {
        set(slot, source.numbers[slot], source.texts[slot]);
    }

    VarintBuffer encode(int slot, VarintBuffer out) {
        return switch (schema.attribute(slot).type()) {
            case INT -> out.putZigzag(numbers[slot]);
            case BOOL -> out.putFlag(numbers[slot] != 0);
            case TEXT -> out.putText(texts[slot]);
        };
    }

    void decode(int slot, VarintBuffer in) {
        switch (schema.attribute(slot).type()) {
            case INT -> numbers[slot] = in.zigzag();
            case BOOL -> numbers[slot] = in.flag() ? 1 : 0;
            case TEXT -> texts[slot] = in.text(LabAttributeSchema.MAX_TEXT_BYTES);
        }
    }

    Line writeValue(int slot, Line record) {
        return switch (schema.attribute(slot).type()) {
            case INT -> record.put("value", numbers[slot]);
            case BOOL -> record.put("value", numbers[slot] != 0);
            case TEXT -> record.put("value", texts[slot]);
        };
    }
}
